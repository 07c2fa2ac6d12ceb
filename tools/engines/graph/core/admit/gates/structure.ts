import type { GraphProposal } from '../../../../../../generated/spec/graph-admission.schemas.js';
import { GRAPH_GUARD_ROWS, type GraphGuard } from '../../../../../../generated/spec/graph-structure.js';
import type { GraphRelation } from '../../../../../../generated/spec/graph-structure.schemas.js';
import { quote } from '../../../../../diagnostics/wording.js';
import { relationFaults } from '../../check/relations.js';
import { type Fault, type Faults, fault } from '../../fault.js';
import { inProposal } from '../additions.js';
import { type Gate, type Split, type Submission, standingChildren } from './gate.js';

export const structure: Gate = (submission) => {
  const { proposal, split, damage, isStale } = submission;
  if (isStale) return undefined;
  const ofSplit = split
    ? [...relationFaults(split.model), ...fanOutFaults(split, submission), ...guardFaults(split)]
    : [];
  return [...damage, ...reachFaults(proposal), ...ofSplit];
};

/** A proposal adds children to one parent. It may not rearrange the rest, where coverage would go unchecked. */
function* reachFaults(proposal: GraphProposal): Faults {
  const children = new Set(proposal.children.map(({ node }) => node.id));
  for (const [index, relation] of (proposal.relations ?? []).entries()) {
    const help = findOverreach(relation, proposal.parent, children);
    if (help !== undefined)
      yield fault(
        'relation-invalid',
        inProposal('relations', index),
        `a proposal cannot state this ${relation.type} relation`,
        help,
      );
  }
  for (const [index, { nodes }] of (proposal.alternative_groups ?? []).entries())
    for (const [position, id] of nodes.entries())
      if (!children.has(id))
        yield fault(
          'relation-invalid',
          inProposal('alternative_groups', index, 'nodes', position),
          `${quote(id)} is not a child in this proposal`,
          'group only its own children.',
        );
}

function findOverreach(
  { type, from, to }: GraphRelation,
  parent: string,
  children: ReadonlySet<string>,
): string | undefined {
  if (type === 'CHILD_OF') return 'remove it: admission makes each child a child of `parent`.';
  if (type === 'INTEGRATES' && from !== parent && to !== parent) return 'name the owner under `integration`.';
  return type === 'SUPERSEDES' && !children.has(from) ? 'only a new child can supersede a node.' : undefined;
}

function* fanOutFaults(split: Split, submission: Submission): Faults {
  const { preferred_children: preferred, maximum_children: maximum } = split.model.policy;
  const { length } = standingChildren(split, submission);
  const has = `${quote(split.parent.id)} would have ${length} children`;
  const help = 'merge some, or gather related ones in an `intermediate` child that passes the cohesion test.';
  if (length > maximum)
    yield fault('fan-out-exceeded', inProposal('children'), `${has}, and policy allows ${maximum}`, help);
  else if (length > preferred)
    yield fault('fan-out-high', inProposal('children'), `${has}, and policy prefers ${preferred}`, help);
}

function* guardFaults({ model: { policy, nodes }, parent }: Split): Faults {
  const reach = (guard: GraphGuard, message: string): Fault => ({
    ...fault(
      'guard-reached',
      inProposal('parent'),
      `${message}: ${GRAPH_GUARD_ROWS[guard].outcome}`,
      "plan the parent another way, or raise the limit in the graph's `policy`.",
    ),
    guard,
  });
  let depth = 1;
  for (let above = parent.parent; above; above = above.parent) depth += 1;
  if (depth > policy.maximum_depth)
    yield reach(
      'depth-limit',
      `the children would be at depth ${depth}, and \`maximum_depth\` is ${policy.maximum_depth}`,
    );
  if (nodes.size > policy.maximum_nodes)
    yield reach(
      'node-limit',
      `the graph would have ${nodes.size} nodes, and \`maximum_nodes\` is ${policy.maximum_nodes}`,
    );
}
