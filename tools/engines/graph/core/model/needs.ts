import { entryOf } from '../map-entry.js';
import { dependenciesOf, isMandatory, latestOf } from './family.js';
import type { GraphModel, Node } from './model.js';

/** Gives, for some nodes, all whose results must be fresh at the same time as one of theirs for some node to finish. */
export function neededTogether(
  model: GraphModel,
  isCounted: (node: Node) => boolean,
): (nodes: readonly Node[]) => Set<Node> {
  const needs = new Map<Node, Node[]>();
  const neededBy = new Map<Node, Node[]>();
  for (const node of [...model.nodes.values()].filter(isCounted)) {
    const needed = needsOf(model, node).filter(isCounted);
    needs.set(node, needed);
    for (const one of needed) entryOf(neededBy, one, () => []).push(node);
  }
  return (nodes) => reach(reach(nodes, neededBy), needs);
}

/** A need may end up resting on any alternative to its target, and on the successor of that. */
function needsOf(model: GraphModel, node: Node): Node[] {
  const targets = [...dependenciesOf(model, node), ...node.acceptanceDependencies].map(
    ({ target }) => target,
  );
  return [...targets, ...node.children.filter(isMandatory)]
    .flatMap((one) => one.group?.nodes ?? one)
    .map(latestOf);
}

function reach(starts: Iterable<Node>, steps: ReadonlyMap<Node, readonly Node[]>): Set<Node> {
  const reached = new Set(starts);
  for (const node of reached) for (const next of steps.get(node) ?? []) reached.add(next);
  return reached;
}
