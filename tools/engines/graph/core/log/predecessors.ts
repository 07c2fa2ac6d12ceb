import { suppliersOf } from '../model/artefacts.js';
import { inputsOf } from '../model/contract.js';
import { dependenciesOf, inheritedBy, isMandatory } from '../model/family.js';
import type { Conflict, Group, Node } from '../model/model.js';
import { acceptedResultOf, hasEnded } from './lifecycle.js';
import { type NodeResult, progressOf, type State } from './state.js';

export function childrenAt({ version }: State, { children }: Node): Node[] {
  return children.filter(({ childOf }) => (childOf?.since ?? 0) <= version);
}

/** The node's group, while the choice is still to be made. */
export function openGroupOf({ version, selected }: State, { group }: Node): Group | undefined {
  return group && group.since <= version && !selected.has(group) ? group : undefined;
}

/** The node that now answers for this one: the alternative that was kept, or a successor to it or to a spent group. */
export function standInFor(state: State, node: Node): Node {
  const open = openGroupOf(state, node);
  if (open?.nodes.some((member) => !hasEnded(state, member))) return node;
  const kept = open
    ? open.nodes.find(({ supersededBy }) => supersededBy)
    : node.group && state.selected.get(node.group);
  let current = kept ?? node;
  while (
    current.supersededBy &&
    current.supersededBy.since <= state.version &&
    !acceptedResultOf(state, current)
  )
    current = current.supersededBy.target;
  return current;
}

/** Every node whose accepted result this one needs: prerequisites, inherited ones too, and mandatory children. */
export function predecessorsOf(state: State, node: Node): Node[] {
  const required = new Set<Node>();
  for (const { since, target } of dependenciesOf(state.model, node))
    if (since <= state.version) required.add(standInFor(state, target));
  for (const child of childrenAt(state, node)) if (isMandatory(child)) required.add(standInFor(state, child));
  return [...required];
}

/** The nodes whose accepted results this one needs only for its own acceptance. */
export function acceptancePrerequisitesOf(state: State, node: Node): Node[] {
  return node.acceptanceDependencies
    .filter(({ since }) => since <= state.version)
    .map(({ target }) => standInFor(state, target));
}

/** Those of the nodes that have no result to build on yet. */
export function unacceptedOf(state: State, nodes: readonly Node[]): Node[] {
  return nodes.filter((node) => !usableResultOf(state, node));
}

/** An accepted result that others may build on, which that of an alternative is only once it is chosen. */
export function usableResultOf(state: State, node: Node): NodeResult | undefined {
  return openGroupOf(state, node) || standInFor(state, node) !== node
    ? undefined
    : acceptedResultOf(state, node);
}

/** Whether nothing that the log could say would give this node an accepted result. */
export function isHopeless(state: State, node: Node): boolean {
  const isOut = (one: Node): boolean =>
    !acceptedResultOf(state, one) && (hasEnded(state, one) || progressOf(state, one).abandoned !== undefined);
  return (openGroupOf(state, node)?.nodes ?? [node]).every(isOut);
}

/** The nodes that supply an input now. Nothing means that it is external. */
export function suppliersAt(state: State, node: Node, artefact: string): Node[] | undefined {
  const all = suppliersOf(state.model, node, artefact).filter(({ since }) => since <= state.version);
  if (all.length === 0) return undefined;
  const standing = all.filter((one) => standInFor(state, one) === one && !isHopeless(state, one));
  const isSuperseded = (one: Node): boolean => progressOf(state, one).state === 'SUPERSEDED';
  const pinned = inputsOf(node).find(({ id }) => id === artefact)?.version;
  // A superseded result that still counts is not waited for a second time, from its successor, unless a pin asks for that.
  const kept = standing.filter(
    (one) => isSuperseded(one) && (pinned ?? one.record.version) === one.record.version,
  );
  const wanted = standing.filter(
    (one) => !isSuperseded(one) && progressOf(state, one).abandoned === undefined,
  );
  return [kept, wanted].find(({ length }) => length > 0) ?? standing;
}

export function partiesTo(state: State, { nodes }: Conflict): Node[] {
  return nodes.filter((node) => !hasEnded(state, node) && progressOf(state, node).abandoned === undefined);
}

export function isOpen(state: State, conflict: Conflict): boolean {
  return (
    conflict.since <= state.version && !state.resolved.has(conflict) && partiesTo(state, conflict).length > 1
  );
}

/** The open conflicts of the node and of its ancestors. */
export function conflictsOver(state: State, node: Node): Conflict[] {
  return inheritedBy(node, ({ conflicts }) => conflicts).filter((conflict) => isOpen(state, conflict));
}
