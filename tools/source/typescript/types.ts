import type * as Babel from '@babel/types';
import {
  childrenOf,
  entriesOf,
  literalOf,
  memberValue,
  needed,
  overridden,
  type Property,
  type Static,
  withoutRepeats,
} from '../static.js';
import { propertiesOf, readProperties } from './interfaces.js';
import { jsdocOf } from './jsdoc.js';
import { textOf } from './module.js';
import { positionOf, refuseComputed, type Scope, stepsOf } from './scope.js';
import { readMember, readNamed } from './values.js';

type Reference = Babel.TSTypeReference | Babel.TSExpressionWithTypeArguments;

/** Reads a union of literals, however it is spelt, or an object type. An array type is read as its elements. */
export function readType(node: Babel.Node, scope: Scope): Static {
  const position = positionOf(scope, node);
  const list = (items: readonly Static[]): Static => ({
    ...position,
    shape: 'list',
    items: withoutRepeats(items),
  });
  const object = (properties: readonly Property[]): Static => ({
    ...position,
    shape: 'interface',
    properties,
  });
  switch (node.type) {
    case 'TSParenthesizedType':
      return readType(node.typeAnnotation, scope);
    case 'TSLiteralType':
      return list(readLiteral(node.literal, scope));
    case 'TSNullKeyword':
      return list([{ ...position, shape: 'scalar', value: null }]);
    case 'TSUndefinedKeyword':
    case 'TSNeverKeyword':
      return list([]);
    case 'TSUnionType':
      return list(
        node.types.flatMap((member, index) => readUnionMember(member, node.types[index - 1], node, scope)),
      );
    case 'TSArrayType':
      return elementsOf(node.elementType, scope);
    case 'TSTupleType':
      return list(node.elementTypes.flatMap((element) => literalsIn(element, scope)));
    case 'TSTypeLiteral':
      return object(readProperties(node.members, scope));
    case 'TSIntersectionType':
      return object(node.types.map((part) => propertiesIn(part, scope)).reduce(intersect, []));
    case 'TSTypeReference':
    case 'TSExpressionWithTypeArguments':
      return readReference(node, scope);
    case 'TSTypeQuery':
      return readNamed(stepsOf(node.exprName) ?? refuseComputed(scope, node), node, {
        ...scope,
        meaning: 'typeof',
      });
    case 'TSTypeOperator':
      return node.operator === 'keyof'
        ? list(keysOf(node.typeAnnotation, scope))
        : readType(node.typeAnnotation, scope);
    case 'TSIndexedAccessType':
      return readIndexed(node, scope);
    default:
      return refuseComputed(scope, node);
  }
}

/** `` `${Status}` `` is the usual way to get a string enum's values. */
function readLiteral(node: Babel.TSLiteralType['literal'], scope: Scope): readonly Static[] {
  if (node.type !== 'TemplateLiteral') return [scope.readExpression(node, scope)];
  const { place } = positionOf(scope, node);
  const texts = node.quasis.reduce(
    (heads, { value: { cooked } }, index) => {
      const hole = node.expressions[index];
      const tails = hole ? literalsIn(hole, scope).map(literalOf) : [''];
      scope.constants.spend(heads.length * tails.length, place);
      return heads.flatMap((head) => tails.map((tail) => `${head}${cooked}${tail}`));
    },
    [''],
  );
  return texts.map((value) => ({ place, shape: 'scalar', value }));
}

function literalsOf(type: Static, node: Babel.Node, scope: Scope): readonly Static[] {
  if (type.shape === 'scalar') return [type];
  const members = type.shape === 'enum' ? type.entries.map((entry) => memberValue(entry, type)) : undefined;
  const items = needed(type).shape === 'list' ? childrenOf(type) : members;
  return items?.every((item) => needed(item).shape === 'scalar') ? items : refuseComputed(scope, node);
}

function literalsIn(node: Babel.Node, scope: Scope): readonly Static[] {
  return literalsOf(readType(node, scope), node, scope);
}

function elementsOf(node: Babel.Node, scope: Scope): Static {
  const type = readType(node, scope);
  return type.shape === 'interface'
    ? type
    : { place: type.place, shape: 'list', items: literalsOf(type, node, scope) };
}

function propertiesIn(node: Babel.Node, scope: Scope): readonly Property[] {
  return propertiesOf(readType(node, scope), node, scope);
}

/** A property that either side requires is required. */
function intersect(earlier: readonly Property[], later: readonly Property[]): readonly Property[] {
  const required = new Set(earlier.filter(({ isOptional }) => isOptional === false).map(({ name }) => name));
  return overridden(
    earlier,
    later.map((property) => (required.has(property.name) ? { ...property, isOptional: false } : property)),
  );
}

/** A comment above `| 'a'` precedes the bar, so the parser gives it to the member before, or to the union. */
function readUnionMember(
  member: Babel.Node,
  previous: Babel.Node | undefined,
  union: Babel.Node,
  scope: Scope,
): readonly Static[] {
  const items = literalsIn(member, scope);
  scope.constants.spend(items.length, positionOf(scope, member).place);
  const trailing = previous?.trailingComments?.filter(
    ({ loc }) => loc?.start.line !== previous.loc?.end.line,
  );
  const comment =
    jsdocOf(member).comment ?? jsdocOf(previous ? { ...previous, leadingComments: trailing } : union).comment;
  return items.map((item) => (member.type === 'TSLiteralType' ? { ...item, comment } : item));
}

function readReference(node: Reference, scope: Scope): Static {
  const steps =
    stepsOf(node.type === 'TSTypeReference' ? node.typeName : node.expression) ?? refuseComputed(scope, node);
  const [first, second] = node.typeParameters?.params ?? [];
  const name = steps.join('.');
  const isOwn = scope.module.bindings.has(name) || scope.module.imports.has(name);
  const utility = first && !isOwn ? readUtility(name, first, second ?? first, scope) : undefined;
  if (utility) return utility;
  // Type arguments change the types of an interface's properties, but none of their names.
  const { value, rest } = scope.resolve(steps, node, 'type');
  if (first && value.shape !== 'interface') refuseComputed(scope, node);
  return rest.reduce((owner, key) => readMember(owner, key, node, scope), value);
}

function readUtility(name: string, first: Babel.Node, second: Babel.Node, scope: Scope): Static | undefined {
  const { place } = positionOf(scope, first);
  const object = (properties: readonly Property[]): Static => ({ place, shape: 'interface', properties });
  const chosen = (): Set<unknown> => new Set(literalsIn(second, scope).map(literalOf));
  switch (name) {
    case 'z.infer':
    case 'z.input':
    case 'z.output':
    case 'z.TypeOf':
    case 'Readonly':
      return readType(first, scope);
    case 'Array':
    case 'ReadonlyArray':
      return elementsOf(first, scope);
    case 'NonNullable':
      return {
        place,
        shape: 'list',
        items: literalsIn(first, scope).filter((item) => literalOf(item) !== null),
      };
    case 'Extract':
    case 'Exclude': {
      const values = chosen();
      return {
        place,
        shape: 'list',
        items: literalsIn(first, scope).filter(
          (item) => values.has(literalOf(item)) === (name === 'Extract'),
        ),
      };
    }
    case 'Pick':
    case 'Omit': {
      const names = new Set([...chosen()].map(String));
      return object(
        propertiesIn(first, scope).filter((property) => names.has(property.name) === (name === 'Pick')),
      );
    }
    case 'Partial':
    case 'Required':
      return object(
        propertiesIn(first, scope).map((property) => ({ ...property, isOptional: name === 'Partial' })),
      );
    case 'Record': {
      const field = {
        type: textOf(scope.module, second),
        isOptional: false,
        readType: () => readType(second, scope),
      };
      return object(
        literalsIn(first, scope).map((key) => ({ ...field, place: key.place, name: String(literalOf(key)) })),
      );
    }
    default:
      return undefined;
  }
}

function keysOf(node: Babel.Node, scope: Scope): Static[] {
  const owner = needed(readType(node, scope));
  // The keys of an enum are those of `typeof` it. Without that, they are the methods of a string.
  const isQueried = /^\(*typeof\b/.test(textOf(scope.module, node));
  const named = (isQueried ? entriesOf(owner) : undefined)?.map((entry) => ({
    ...entry,
    name: entry.key,
    isSignature: false,
  }));
  const members = named ?? propertiesOf(owner, node, scope);
  if (members.some(({ isSignature }) => isSignature)) refuseComputed(scope, node);
  return members.map(({ name, place, comment }) => ({ place, comment, shape: 'scalar', value: name }));
}

/** `(typeof X)[number]`, `(typeof X)[keyof typeof X]` and `Options['mode']`. */
function readIndexed(node: Babel.TSIndexedAccessType, scope: Scope): Static {
  const owner = needed(readType(node.objectType, scope));
  const { place } = positionOf(scope, node);
  if (node.indexType.type === 'TSNumberKeyword')
    return owner.shape === 'list'
      ? { place, shape: 'list', items: withoutRepeats(owner.items.map(needed)) }
      : refuseComputed(scope, node);
  // An element of an array of objects is any of them.
  const owners = owner.shape === 'list' ? owner.items : [owner];
  const types = literalsIn(node.indexType, scope).flatMap((key) =>
    owners.map((one) => readMember(one, String(literalOf(key)), node, { ...scope, meaning: 'typeof' })),
  );
  const [only] = types;
  if (only && types.length === 1 && only.shape !== 'scalar') return needed(only);
  return {
    place,
    shape: 'list',
    items: withoutRepeats(types.flatMap((type) => literalsOf(type, node, scope))),
  };
}
