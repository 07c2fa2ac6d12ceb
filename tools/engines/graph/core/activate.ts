import type { Graph } from '../../../../generated/spec/graph-structure.schemas.js';
import type { Path, Value } from '../../../data/source.js';
import type { Finding } from '../../../diagnostics/diagnostic.js';
import { quote } from '../../../diagnostics/wording.js';
import { exactScopeFaults } from './admit/gates/policy.js';
import { checkGraph } from './check/check.js';
import { logFaults } from './check/log.js';
import { pinFaults } from './check/pins.js';
import { unknownNode } from './check/references.js';
import { type Faults, fault, findingsOf } from './fault.js';
import { progressOf, type State } from './log/state.js';
import { known } from './model/link.js';
import type { Node } from './model/model.js';
import { type Inputs, open } from './operations.js';
import type { Assignment } from './rewrite/assign.js';

export interface Activation {
  readonly findings: readonly Finding[];
  /** The graph as it would then be, unless there is a finding. */
  readonly graph?: Graph;
  /** Those of the nodes that were not active yet. */
  readonly activated: readonly string[];
  /** What turns the graph as it is into that one. */
  readonly assignments: readonly Assignment[];
}

export function answerActivate(inputs: Inputs, ids: readonly string[]): Activation {
  const refused = (findings: readonly Finding[]): Activation => ({
    findings,
    activated: [],
    assignments: [],
  });
  const { state, events = [], errors } = open(inputs);
  if (!state || errors.length > 0 || 'findings' in inputs.graph) return refused(errors);
  const { locate } = inputs.graph.value;
  const { graph: before, nodes } = state.model;
  const wanted = new Set(ids);
  const misplaced = findingsOf(
    [...wanted].flatMap((id) => [...standingFaults(state, id, wanted)]),
    locate,
  );
  if (misplaced.length > 0) return refused(misplaced);
  const activated = [...wanted].filter((id) => known(nodes, id).record.lifecycle_state === 'PROPOSED');
  const { graph, assignments } = withActive(before, new Set(activated));
  const next = checkGraph({ value: graph as Value, locate });
  if ('findings' in next) return refused(next.findings);
  const active = activated.map((id) => known(next.value.nodes, id));
  const faults = [
    ...active.flatMap((node) => [...exactScopeFaults(node)]),
    ...pinFaults(next.value, state, active),
    ...logFaults(next.value, events, before.graph_version, ['graph_version']),
  ];
  return faults.length > 0
    ? refused(findingsOf(faults, locate))
    : { findings: [], graph, activated, assignments };
}

function* standingFaults(state: State, id: string, wanted: ReadonlySet<string>): Faults {
  const node = state.model.nodes.get(id);
  if (!node) yield unknownNode(id, state.model.nodes.keys());
  const [reason, help] = (node && findObstacle(state, node, wanted)) ?? [];
  if (node && reason && help)
    yield fault('node-inactive', statePath(node.index), `${quote(id)} cannot be activated: ${reason}`, help);
}

function findObstacle(
  state: State,
  node: Node,
  wanted: ReadonlySet<string>,
): [reason: string, help: string] | undefined {
  const { state: current, abandoned } = progressOf(state, node);
  if (current !== 'PROPOSED' && current !== 'ACTIVE')
    return [`it is ${current}`, 'to redo it, supersede it.'];
  if (abandoned !== undefined) return [abandoned, 'only cancellation is left to it.'];
  const above = node.proposedAncestor;
  if (!above || wanted.has(above.id)) return undefined;
  return [`its ancestor ${quote(above.id)} is PROPOSED`, 'activate that first, or name both.'];
}

/** A supersession starts with its successor's activation. It gets a new graph version, so that earlier events stay valid. */
function withActive(before: Graph, ids: ReadonlySet<string>): { graph: Graph; assignments: Assignment[] } {
  const version = before.graph_version + 1;
  const assignments: Assignment[] = [];
  const nodes = before.nodes.map((node, index) => {
    if (!ids.has(node.id)) return node;
    assignments.push({ path: statePath(index), value: 'ACTIVE' });
    return { ...node, lifecycle_state: 'ACTIVE' as const };
  });
  const relations = before.relations.map((relation, index) => {
    if (relation.type !== 'SUPERSEDES' || !ids.has(relation.from)) return relation;
    assignments.push({ path: ['relations', index, 'added_in'], value: version });
    return { ...relation, added_in: version };
  });
  if (assignments.length === ids.size) return { graph: { ...before, nodes }, assignments };
  return {
    graph: { ...before, graph_version: version, nodes, relations },
    assignments: [...assignments, { path: ['graph_version'], value: version }],
  };
}

function statePath(index: number): Path {
  return ['nodes', index, 'lifecycle_state'];
}
