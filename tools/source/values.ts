import type * as Babel from '@babel/types';
import { textOf, Unreadable } from './module.js';
import { positionOf, refuseComputed, type Scope } from './scope.js';
import { childrenOf, type Entry, entriesOf, type Static } from './static.js';

/** Reads an expression that is made only of literals and of constants that are. */
export function readExpression(node: Babel.Node, scope: Scope): Static {
  scope.spend(1, node);
  const position = positionOf(scope, node);
  const value = readScalar(node);
  if (value !== undefined) return { ...position, shape: 'scalar', value };
  switch (node.type) {
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
    case 'TSTypeAssertion':
    case 'TSNonNullExpression':
      return { ...readExpression(node.expression, scope), ...(position.comment && position) };
    case 'ArrayExpression':
      return {
        ...position,
        shape: 'list',
        items: node.elements.flatMap((element) => readElement(element, node, scope)),
      };
    case 'ObjectExpression':
      return {
        ...position,
        shape: 'object',
        entries: lastOfEachKey(node.properties.flatMap((property) => readProperty(property, scope))),
      };
    case 'Identifier':
      return usedAt(scope.resolve(node, 'value'), node, scope);
    case 'MemberExpression':
      return usedAt(readMember(node, scope), node, scope);
    case 'CallExpression':
    case 'NewExpression':
      return readCall(node, scope);
    default:
      return refuseComputed(scope, node);
  }
}

function readScalar(node: Babel.Node): string | number | boolean | null | undefined {
  if (node.type === 'StringLiteral' || node.type === 'NumericLiteral' || node.type === 'BooleanLiteral')
    return node.value;
  if (node.type === 'NullLiteral') return null;
  if (node.type === 'TemplateLiteral' && node.expressions.length === 0) return node.quasis[0]?.value.cooked;
  const isNegative = node.type === 'UnaryExpression' && node.operator === '-';
  return isNegative && node.argument.type === 'NumericLiteral' ? -node.argument.value : undefined;
}

/** A constant counts as written where it is used, which is the line to change. */
function usedAt(value: Static, node: Babel.Node, scope: Scope): Static {
  scope.spend(sizeOf(value), node);
  const { place, comment = value.comment } = positionOf(scope, node);
  return { ...value, place, comment };
}

function sizeOf(value: Static): number {
  return childrenOf(value).reduce((size, child) => size + sizeOf(child), 1);
}

function readElement(element: Babel.Node | null, array: Babel.Node, scope: Scope): readonly Static[] {
  if (!element) return refuseComputed(scope, array);
  if (element.type !== 'SpreadElement') return [readExpression(element, scope)];
  const spread = readExpression(element.argument, scope);
  return spread.shape === 'list' ? spread.items : refuseComputed(scope, element);
}

function readProperty(
  property: Babel.ObjectExpression['properties'][number],
  scope: Scope,
): readonly Entry[] {
  if (property.type === 'SpreadElement')
    return entriesOf(readExpression(property.argument, scope)) ?? refuseComputed(scope, property);
  const key = readKey(property.key, property.computed, scope);
  return [{ ...positionOf(scope, property), key, value: readPropertyValue(property, scope) }];
}

function readPropertyValue(property: Babel.ObjectMethod | Babel.ObjectProperty, scope: Scope): Static {
  try {
    return property.type === 'ObjectMethod'
      ? refuseComputed(scope, property)
      : readExpression(property.value, scope);
  } catch (error) {
    if (!(error instanceof Unreadable) || error.findings[0]?.code !== 'source-unreadable') throw error;
    return { ...positionOf(scope, property), shape: 'scalar', value: null, fault: error.findings[0] };
  }
}

/** Throws the fault of a value that only stands in for a computed one. */
export function needed(value: Static): Static {
  if (value.shape === 'scalar' && value.fault) throw new Unreadable(value.fault);
  return value;
}

export function readKey(key: Babel.Node, isComputed: boolean | null | undefined, scope: Scope): string {
  if (key.type === 'Identifier' && !isComputed) return key.name;
  const value = readExpression(key, scope);
  return value.shape === 'scalar' ? String(value.value) : refuseComputed(scope, key);
}

function lastOfEachKey(entries: readonly Entry[]): Entry[] {
  return [...new Map(entries.map((entry) => [entry.key, entry])).values()];
}

function readMember(node: Babel.MemberExpression, scope: Scope): Static {
  const owner =
    node.object.type === 'Identifier'
      ? scope.resolve(node.object, 'value')
      : readExpression(node.object, scope);
  const key = readKey(node.property, node.computed, scope);
  const entry = entriesOf(owner)?.find((one) => one.key === key);
  return entry ? { ...needed(entry.value), comment: entry.comment } : refuseComputed(scope, node);
}

/** The few calls whose result is their argument in another form. */
function readCall(node: Babel.CallExpression | Babel.NewExpression, scope: Scope): Static {
  const callee = `${node.type === 'NewExpression' ? 'new ' : ''}${textOf(scope.module, node.callee).replace(/\s/g, '')}`;
  if (!['Object.freeze', 'z.enum', 'z.nativeEnum', 'new Set', 'new Map'].includes(callee))
    return refuseComputed(scope, node);
  const position = positionOf(scope, node);
  const argument: Static = node.arguments[0]
    ? readExpression(node.arguments[0], scope)
    : { ...position, shape: 'list', items: [] };
  if (callee.startsWith('z.') && argument.shape === 'object') return { ...argument, shape: 'enum' };
  if (!callee.startsWith('new ')) return argument;
  if (argument.shape !== 'list') return refuseComputed(scope, node);
  if (callee === 'new Set') return { ...argument, items: withoutRepeats(argument.items) };
  const entries = argument.items.map((pair): Entry => {
    const [key, value] = pair.shape === 'list' ? pair.items : [];
    return key?.shape === 'scalar' && value
      ? { ...pair, key: String(key.value), value }
      : refuseComputed(scope, node);
  });
  return { ...position, shape: 'object', entries: lastOfEachKey(entries) };
}

export function withoutRepeats(items: readonly Static[]): Static[] {
  const seen = new Set<unknown>();
  return items.filter((item) => item.shape !== 'scalar' || (!seen.has(item.value) && seen.add(item.value)));
}

export function readEnum(node: Babel.TSEnumDeclaration, scope: Scope): Static {
  let next: number | undefined = 0;
  const entries = node.members.map((member): Entry => {
    const position = positionOf(scope, member);
    const counted: Static | undefined =
      next === undefined ? undefined : { ...position, shape: 'scalar', value: next };
    const value = member.initializer
      ? readExpression(member.initializer, scope)
      : (counted ?? refuseComputed(scope, member));
    next = value.shape === 'scalar' && typeof value.value === 'number' ? value.value + 1 : undefined;
    return { ...position, key: readKey(member.id, false, scope), value };
  });
  return { ...positionOf(scope, node), shape: 'enum', entries };
}
