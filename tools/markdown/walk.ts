import type { Nodes } from 'mdast';

/** Visits in document order. It recurses, so the tree's depth must have been checked. */
export function walk(node: Nodes, visit: (node: Nodes) => void): void {
  visit(node);
  if ('children' in node) for (const child of node.children) walk(child, visit);
}

/** The nodes of these types, in document order. */
export function nodesOf(root: Nodes, types: ReadonlySet<Nodes['type']>): Nodes[] {
  const found: Nodes[] = [];
  walk(root, (node) => types.has(node.type) && found.push(node));
  return found;
}
