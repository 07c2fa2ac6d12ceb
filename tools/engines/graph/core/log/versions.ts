import { quote } from '../../../../diagnostics/wording.js';
import { entryOf } from '../map-entry.js';
import { ownDependenciesOf, subtreeOf } from '../model/family.js';
import type { GraphModel, Link, Node } from '../model/model.js';
import { blankResult, invalidate, markAccepted, pinSources, recheckPins } from './freshness.js';
import { abandonChildren, hasEnded, moveNode } from './lifecycle.js';
import { emptyState, progressOf, type State } from './state.js';

/** The state before the first event: what the graph itself says has been accepted, or has ended. */
export function initialState(model: GraphModel): State {
  const state = emptyState(model);
  const nodes = [...model.nodes.values()];
  for (const node of nodes.filter((one) => hasEnded(state, one))) abandonChildren(state, node);
  const results = nodes
    .filter(({ record }) => record.lifecycle_state === 'ACCEPTED')
    .map((node) => ({ ...blankResult(node, 1), isValidated: true, isReviewed: true, isAccepted: true }));
  for (const result of results) progressOf(state, result.node).result = result;
  for (const result of results) {
    pinSources(state, result);
    markAccepted(state, result);
  }
  // What has always been there counts as version 0, and takes effect like any admission.
  state.version = -1;
  moveToVersion(state, 0);
  return state;
}

/** Reads structure as of `version` from now on, and lets each admission up to it take effect. */
export function moveToVersion(state: State, version: number): void {
  const from = state.version;
  state.version = version;
  // After a step back, admissions take effect again: a result made meanwhile has not been held against them.
  if (version <= from) return;
  const changes = [...changesOf(state.model)].filter(([since]) => from < since && since <= version);
  const links = changes.flatMap(([, ofVersion]) => ofVersion);
  for (const { node, link } of links) if (link.record.type === 'SUPERSEDES') supersede(state, node, link);
  for (const node of affectedBy(links)) {
    const { result, attempt } = progressOf(state, node);
    recheckPins(state, result);
    recheckPins(state, attempt?.result);
  }
}

interface Change {
  readonly node: Node;
  readonly link: Link;
}

const changesByModel = new WeakMap<GraphModel, Map<number, Change[]>>();

function changesOf(model: GraphModel): Map<number, Change[]> {
  const known = changesByModel.get(model);
  if (known) return known;
  const changes = new Map<number, Change[]>();
  for (const node of model.nodes.values())
    for (const link of [node.childOf, node.supersededBy, ...ownDependenciesOf(node)])
      if (link) entryOf(changes, link.since, () => []).push({ node, link });
  changesByModel.set(model, changes);
  return changes;
}

function supersede(state: State, node: Node, { record, target }: Link): void {
  const { result, attempt } = progressOf(state, node);
  const isKept = record.invalidates === false && result?.isAccepted;
  for (const one of [result, attempt?.result])
    if (one && !isKept) invalidate(one, `${quote(target.id)} supersedes it`);
  moveNode(state, node, 'SUPERSEDED');
}

/** The nodes that may have gained a predecessor. */
function affectedBy(changes: readonly Change[]): Set<Node> {
  const affected = new Set<Node>();
  for (const { node, link } of changes)
    if (link.record.type === 'DEPENDS_ON' && !affected.has(node))
      for (const heir of subtreeOf(node)) affected.add(heir);
  for (const { link } of changes) if (link.record.type === 'CHILD_OF') affected.add(link.target);
  return affected;
}
