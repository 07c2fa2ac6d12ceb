import type * as Babel from '@babel/types';
import { quote } from '../../diagnostics/wording.js';
import {
  type Entry,
  entriesOf,
  entryOf,
  lastOfEachKey,
  memberValue,
  needed,
  orComputed,
  type Static,
} from '../static.js';
import { readCall } from './calls.js';
import { fail, placeOf, textOf } from './module.js';
import { isArithmetic, readScalar } from './scalars.js';
import { positionOf, readPart, refuseComputed, type Scope, stepsOf } from './scope.js';
import { zodMember } from './zod.js';

/** Reads an expression that is made of literals and of constants that are. Its parts may be computed. */
export function readExpression(node: Babel.Node, scope: Scope): Static {
  const position = positionOf(scope, node);
  scope.constants.spend(1, position.place);
  const value = readScalar(node, scope);
  if (value !== undefined)
    return scope.meaning === 'typeof' && isArithmetic(node)
      ? refuseWidened(node, scope)
      : { ...position, shape: 'scalar', value };
  switch (node.type) {
    case 'TSAsExpression':
    case 'TSTypeAssertion':
      return { ...readAssertion(node, scope), ...(position.comment && position) };
    case 'TSSatisfiesExpression':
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
    case 'MemberExpression': {
      const used = scope.constants.usedAt(readReference(node, scope), position.place);
      return { ...used, comment: position.comment ?? used.comment };
    }
    case 'CallExpression':
    case 'NewExpression':
      return readCall(node, scope);
    default:
      return refuseComputed(scope, node);
  }
}

function isConstAssertion(node: Babel.Node, { module }: Scope): boolean {
  return (
    (node.type === 'TSAsExpression' || node.type === 'TSTypeAssertion') &&
    textOf(module, node.typeAnnotation) === 'const'
  );
}

function readAssertion(node: Babel.TSAsExpression | Babel.TSTypeAssertion, scope: Scope): Static {
  if (isConstAssertion(node, scope)) return readExpression(node.expression, { ...scope, isConst: true });
  return scope.meaning === 'typeof'
    ? scope.readType(node.typeAnnotation, scope)
    : readExpression(node.expression, scope);
}

function refuseWidened(node: Babel.Node, { module }: Scope): never {
  const message = `to the compiler, ${quote(textOf(module, node))} has no literal type`;
  return fail(module, node, message, 'write literals under `as const`, or name the constant itself.');
}

/** Without `as const`, the type of a literal in an array or an object is only `string` or `number`. */
function readChild(node: Babel.Node, scope: Scope): Static {
  const child = readPart(node, scope);
  const isWidened =
    scope.meaning === 'typeof' &&
    !scope.isConst &&
    child.shape === 'scalar' &&
    !isConstAssertion(node, scope);
  return isWidened ? orComputed(child.place, () => refuseWidened(node, scope)) : child;
}

function readElement(element: Babel.Node | null, array: Babel.Node, scope: Scope): readonly Static[] {
  if (!element) return refuseComputed(scope, array);
  if (element.type !== 'SpreadElement') return [readChild(element, scope)];
  const spread = needed(readExpression(element.argument, scope));
  return spread.shape === 'list' ? spread.items : refuseComputed(scope, element);
}

function readProperty(
  property: Babel.ObjectExpression['properties'][number],
  scope: Scope,
): readonly Entry[] {
  if (property.type === 'SpreadElement')
    return entriesOf(needed(readExpression(property.argument, scope))) ?? refuseComputed(scope, property);
  const value = readChild(property.type === 'ObjectMethod' ? property : property.value, scope);
  const entry =
    entryOf(readKey(property.key, property.computed, scope), value) ?? refuseComputed(scope, property.key);
  return [{ ...entry, comment: undefined, ...positionOf(scope, property) }];
}

function readKey(key: Babel.Node, isComputed: boolean | null | undefined, scope: Scope): Static {
  if (key.type === 'Identifier' && !isComputed)
    return { place: placeOf(scope.module, key), shape: 'scalar', value: key.name };
  return readExpression(key, { ...scope, meaning: 'value' });
}

export function readKeyText(node: Babel.Node, isComputed: boolean | null | undefined, scope: Scope): string {
  const key = readKey(node, isComputed, scope);
  return key.shape === 'scalar' ? String(key.value) : refuseComputed(scope, node);
}

function readReference(node: Babel.Identifier | Babel.MemberExpression, scope: Scope): Static {
  if (node.type === 'Identifier') return scope.members?.get(node.name) ?? readNamed([node.name], node, scope);
  const steps = stepsOf(node);
  if (steps) return scope.members?.get(steps.join('.')) ?? readNamed(steps, node, scope);
  return readMember(
    readExpression(node.object, scope),
    readKeyText(node.property, node.computed, scope),
    node,
    scope,
  );
}

/** Reads a constant, or a member of one. */
export function readNamed(steps: readonly string[], node: Babel.Node, scope: Scope): Static {
  const { value, rest } = scope.resolve(steps, node, scope.meaning);
  return rest.reduce((owner, key) => readMember(owner, key, node, scope), value);
}

export function readMember(owner: Static, key: string, node: Babel.Node, scope: Scope): Static {
  const ofSchema = owner.field && zodMember(owner, key);
  if (ofSchema) return ofSchema;
  const entry = entriesOf(needed(owner))?.find((one) => one.key === key);
  if (entry) return memberValue(entry, owner);
  const property =
    owner.shape === 'interface' ? owner.properties.find(({ name }) => name === key) : undefined;
  const item =
    owner.shape === 'list' && scope.meaning === 'value' && /^\d+$/.test(key)
      ? owner.items[Number(key)]
      : undefined;
  return (
    item ?? (scope.meaning === 'typeof' ? property?.readType?.() : undefined) ?? refuseComputed(scope, node)
  );
}

export function readEnum(node: Babel.TSEnumDeclaration, outer: Scope): Static {
  const members = new Map<string, Static>();
  const scope: Scope = { ...outer, meaning: 'value', members };
  let next: number | undefined = 0;
  const entries = node.members.map((member): Entry => {
    const position = positionOf(scope, member);
    const count = (): Static =>
      next === undefined ? refuseComputed(scope, member) : { ...position, shape: 'scalar', value: next };
    const value = member.initializer
      ? readPart(member.initializer, scope)
      : orComputed(position.place, count);
    next = value.shape === 'scalar' && typeof value.value === 'number' ? value.value + 1 : undefined;
    const key = readKeyText(member.id, false, scope);
    members.set(key, value).set(`${node.id.name}.${key}`, value);
    return { ...position, key, value };
  });
  return { ...positionOf(scope, node), shape: 'enum', entries };
}
