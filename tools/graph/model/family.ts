import { GRAPH_STATE_ROWS } from '../../../generated/spec/graph-nodes.js';
import type { Link, Model, Node } from './model.js';

/** The node, then each ancestor that hands something down to it. */
export function lineageOf(node: Node): Node[] {
  const lineage = [node];
  for (let above = node.bindingAncestor; above; above = above.bindingAncestor) lineage.push(above);
  return lineage;
}

export function isWithin({ hierarchy }: Model, node: Node, top: Node): boolean {
  return node === top || hierarchy.isBeneath(node.id, top.id);
}

export function subtreeOf(top: Node): Node[] {
  const nodes = [top];
  for (const { children } of nodes) for (const child of children) nodes.push(child);
  return nodes;
}

/** Its own blocking dependencies, and those that it inherits. */
export function dependenciesOf(model: Model, node: Node): Link[] {
  return lineageOf(node).flatMap((holder) =>
    holder.dependencies.filter(({ target }) => holder === node || !isWithin(model, target, holder)),
  );
}

export function isMandatory({ childOf }: Node): boolean {
  return childOf !== undefined && childOf.record.mandatory !== false;
}

/** Whether the graph alone shows that the node will do no more. */
export function isRetired({ record, supersededBy }: Node): boolean {
  return supersededBy !== undefined || GRAPH_STATE_ROWS[record.lifecycle_state].terminal;
}

/** Whether its contract binds: it is past `PROPOSED`, and has not ended. */
export function isActivated(node: Node): boolean {
  return node.record.lifecycle_state !== 'PROPOSED' && !isRetired(node);
}

export function latestOf(node: Node): Node {
  let latest = node;
  while (latest.supersededBy) latest = latest.supersededBy.target;
  return latest;
}

export function hasAuthority(model: Model, actor: string, node: Node): boolean {
  return model.graph.authorities.some((grant) => {
    const top = grant.actor === actor ? model.nodes.get(grant.node) : undefined;
    return top !== undefined && isWithin(model, node, top);
  });
}
