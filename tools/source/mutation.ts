import type * as Babel from '@babel/types';
import type { SourceModule } from './module.js';

const MUTATORS = new Set(
  'push pop shift unshift splice sort reverse fill copyWithin add set delete clear'.split(' '),
);

/** The first place in the module that changes a constant's contents, so that its literal is not its value. */
export function findMutation({ statements }: SourceModule, name: string): Babel.Node | undefined {
  const pending: unknown[] = [...statements];
  while (pending.length > 0) {
    const node = pending.pop();
    if (typeof node !== 'object' || node === null) continue;
    const changed = 'type' in node ? changedBy(node as Babel.Node) : undefined;
    if (changed && rootOf(changed) === name) return node as Babel.Node;
    for (const [key, child] of Object.entries(node)) if (key !== 'loc') pending.push(child);
  }
  return undefined;
}

function changedBy(node: Babel.Node): Babel.Node | undefined {
  if (node.type === 'AssignmentExpression' && node.left.type === 'MemberExpression') return node.left;
  if (node.type === 'UpdateExpression' || (node.type === 'UnaryExpression' && node.operator === 'delete'))
    return node.argument;
  if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return undefined;
  const { object, property } = node.callee;
  if (property.type !== 'Identifier') return undefined;
  if (/^(?:assign|definePropert)/.test(property.name) && rootOf(object) === 'Object')
    return node.arguments[0];
  return MUTATORS.has(property.name) ? object : undefined;
}

function rootOf(node: Babel.Node): string | undefined {
  if (node.type === 'MemberExpression') return rootOf(node.object);
  if (node.type === 'TSAsExpression' || node.type === 'TSNonNullExpression') return rootOf(node.expression);
  return node.type === 'Identifier' ? node.name : undefined;
}
