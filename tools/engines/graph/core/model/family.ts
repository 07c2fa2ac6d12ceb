import type { GraphModel, Link, Node } from './model.js';

/** The node, then each ancestor that hands something down to it. */
export function lineageOf(node: Node): Node[] {
  const lineage = [node];
  for (let above = node.bindingAncestor; above; above = above.bindingAncestor) lineage.push(above);
  return lineage;
}

/** What `partsOf` gives for each of the node's lineage. Every reservation asks often, and `flatMap` is far slower. */
export function inheritedBy<Part>(
  node: Node,
  partsOf: (holder: Node) => readonly Part[] | undefined,
): Part[] {
  const parts: Part[] = [];
  for (let holder: Node | undefined = node; holder; holder = holder.bindingAncestor)
    for (const part of partsOf(holder) ?? []) parts.push(part);
  return parts;
}

export function isWithin({ hierarchy }: GraphModel, node: Node, top: Node): boolean {
  return node === top || hierarchy.isBeneath(node.id, top.id);
}

export function subtreeOf(top: Node): Node[] {
  const nodes = [top];
  for (const { children } of nodes) for (const child of children) nodes.push(child);
  return nodes;
}

/** Its own blocking dependencies, and those that it inherits. */
export function dependenciesOf(model: GraphModel, node: Node): Link[] {
  return inheritedBy(node, (holder) =>
    holder.dependencies.filter(({ target }) => holder === node || !isWithin(model, target, holder)),
  );
}

/** Its own blocking dependencies, whatever they hold back. */
export function ownDependenciesOf({ dependencies, acceptanceDependencies }: Node): Link[] {
  return [...dependencies, ...acceptanceDependencies];
}

export function isMandatory({ childOf }: Node): boolean {
  return childOf !== undefined && childOf.record.mandatory !== false;
}

/** Whether two nodes stand on or beneath different members of one of the sets that `setsOf` gives. */
function areOpposed(
  model: GraphModel,
  one: Node,
  other: Node,
  setsOf: (node: Node) => readonly { nodes: readonly Node[] }[],
): boolean {
  return lineageOf(one).some((side) =>
    setsOf(side).some(({ nodes }) => nodes.some((rival) => rival !== side && isWithin(model, other, rival))),
  );
}

export function areAlternatives(model: GraphModel, one: Node, other: Node): boolean {
  return areOpposed(model, one, other, ({ group }) => (group ? [group] : []));
}

export function haveInterfaceConflict(model: GraphModel, one: Node, other: Node): boolean {
  return areOpposed(model, one, other, ({ conflicts }) =>
    conflicts.filter(({ record }) => record.type === 'INTERFACE'),
  );
}

/** Whether its contract binds: it is past `PROPOSED`, and has not ended. */
export function isActivated(node: Node): boolean {
  return node.record.lifecycle_state !== 'PROPOSED' && !node.isRetired;
}

export function latestOf(node: Node): Node {
  let latest = node;
  while (latest.supersededBy) latest = latest.supersededBy.target;
  return latest;
}

export function hasAuthority(model: GraphModel, actor: string, node: Node): boolean {
  return model.graph.authorities.some((grant) => {
    const top = grant.actor === actor ? model.nodes.get(grant.node) : undefined;
    return top !== undefined && isWithin(model, node, top);
  });
}
