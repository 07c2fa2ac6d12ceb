import type { GraphProposal } from '../../../../generated/spec/graph-admission.schemas.js';
import type { GraphNode } from '../../../../generated/spec/graph-nodes.schemas.js';
import type { Path } from '../../../data/source.js';
import { quote } from '../../../diagnostics/wording.js';
import { actorFaults, parentFaults } from './admit/gates/authority.js';
import { unknownNode } from './check/references.js';
import { type Faults, fault, findingsOf } from './fault.js';
import { isStanding } from './log/lifecycle.js';
import type { State } from './log/state.js';
import { suppliersOf } from './model/artefacts.js';
import { isImplied } from './model/contract.js';
import { isMandatory, isWithin } from './model/family.js';
import type { GraphModel, Node } from './model/model.js';
import { type Answer, type Inputs, open } from './operations.js';
import { FORMAT } from './read/shape.js';

export interface SplitRequest {
  /** The node to split. */
  readonly node: string;
  /** The ids of its new children. */
  readonly children: readonly string[];
  /** The actor who proposes it. */
  readonly by: string;
}

export interface Proposed {
  /** Its blank texts and empty lists of outputs and scopes are the judgements still to make. */
  readonly proposal: GraphProposal | null;
}

export function answerPropose(inputs: Inputs, request: SplitRequest): Answer<Proposed> {
  const { state, errors } = open(inputs);
  if (!state || errors.length > 0 || 'findings' in inputs.graph)
    return { findings: errors, fields: { proposal: null } };
  const parent = state.model.nodes.get(request.node);
  const faults = parent
    ? requestFaults(state, parent, request)
    : [unknownNode(request.node, state.model.nodes.keys())];
  const findings = findingsOf(faults, inputs.graph.value.locate);
  return {
    findings,
    fields: { proposal: parent && findings.length === 0 ? proposalFor(state, parent, request) : null },
  };
}

/** What no judgement could mend. */
function* requestFaults(state: State, parent: Node, { children, by }: SplitRequest): Faults {
  const { model } = state;
  const at: Path = ['nodes', parent.index, 'id'];
  yield* actorFaults(model, by, parent, ['authorities']);
  yield* parentFaults(state, parent, ['nodes', parent.index, 'lifecycle_state']);
  if (children.length === 0 || children.some((id) => id.trim() === ''))
    yield fault(
      'field-invalid',
      at,
      'a split needs children, each with an id',
      'name them, as in `--children api,page`.',
    );
  for (const [position, id] of children.entries())
    if (model.nodes.has(id) || children.indexOf(id) < position)
      yield fault('key-duplicate', at, `the id ${quote(id)} is already used`, 'give each child a new id.');
  if (children.length > model.policy.maximum_children)
    yield fault(
      'fan-out-exceeded',
      at,
      `${quote(parent.id)} would have ${children.length} new children, and policy allows ${model.policy.maximum_children}`,
      'name fewer, and make some of them `intermediate`.',
    );
}

function proposalFor(state: State, parent: Node, { children, by }: SplitRequest): GraphProposal {
  const earlier = parent.children.filter((child) => isMandatory(child) && isStanding(child, state));
  const covered = new Set(earlier.flatMap(({ childOf }) => childOf?.record.covers ?? []));
  const integrator = parent.integrators.find(({ target }) => !target.isRetired)?.target ?? parent;
  return {
    format: FORMAT,
    parent: parent.id,
    expected_graph_version: state.model.graph.graph_version,
    proposed_by: by,
    children: children.map((id) => ({ mandatory: true, node: childOf(state.model, parent, id) })),
    relations: [],
    criterion_coverage: parent.contract.acceptance_criteria
      .filter(({ id, mandatory }) => mandatory && !covered.has(id))
      .map(({ id }) => ({ criterion_id: id, child_id: '', mandatory_cover: true })),
    integration: { action: 'INTEGRATE', owner: integrator.id },
  };
}

function childOf(model: GraphModel, parent: Node, id: string): GraphNode {
  // The parent keeps these: its conditions and decisions bind a child anyway, and it publishes the whole.
  const {
    decisions: _decisions,
    publishes: _publishes,
    publication_owner: _owner,
    production_scope: _scope,
    ...inherited
  } = structuredClone(parent.contract);
  const isFromOutside = (artefact: string): boolean =>
    !suppliersOf(model, parent, artefact).some((supplier) => isWithin(model, supplier, parent));
  return {
    id,
    version: 1,
    goal: '',
    lifecycle_state: 'PROPOSED',
    contract: {
      ...inherited,
      inputs: inherited.inputs.filter((input) => isFromOutside(typeof input === 'string' ? input : input.id)),
      outputs: [],
      owned_scope: [],
      acceptance_criteria: [{ id: 'AC-1', description: '', mandatory: true }],
      dependency_conditions: [],
      decision_authority: inherited.decision_authority.filter(isImplied),
    },
  };
}
