import type * as Babel from '@babel/types';
import { type SourceModule, walk } from './module.js';

const MUTATORS = new Set(
  'push pop shift unshift splice sort reverse fill copyWithin add set delete clear'.split(' '),
);

const mutations = new WeakMap<SourceModule, ReadonlyMap<string, Babel.Node>>();

/** A place in the module that changes a constant's contents, so that its literal is not its value. */
export function findMutation(module: SourceModule, name: string): Babel.Node | undefined {
  const known = mutations.get(module) ?? findMutations(module);
  mutations.set(module, known);
  return known.get(name);
}

function findMutations(module: SourceModule): Map<string, Babel.Node> {
  const found = new Map<string, Babel.Node>();
  walk(module, (node) => {
    const changed = changedBy(node);
    const name = changed && rootOf(changed);
    if (name !== undefined && !found.has(name)) found.set(name, node);
  });
  return found;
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
