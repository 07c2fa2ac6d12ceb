import type * as Babel from '@babel/types';
import { commentOf, textOf } from './module.js';
import { positionOf, refuseComputed, type Scope } from './scope.js';
import { entriesOf, type Property, type Static } from './static.js';
import { needed, readExpression, readKey, withoutRepeats } from './values.js';

/** Reads a union of literals, however it is spelt, or an object type. */
export function readTypeNode(node: Babel.Node, scope: Scope): Static {
  const position = positionOf(scope, node);
  const list = (items: readonly Static[]): Static => ({
    ...position,
    shape: 'list',
    items: withoutRepeats(items),
  });
  switch (node.type) {
    case 'TSParenthesizedType':
      return readTypeNode(node.typeAnnotation, scope);
    case 'TSLiteralType':
      return list([readExpression(node.literal, scope)]);
    case 'TSNullKeyword':
      return list([{ ...position, shape: 'scalar', value: null }]);
    case 'TSUnionType':
      return list(
        node.types.flatMap((member, index) => readUnionMember(member, node.types[index - 1], node, scope)),
      );
    case 'TSTypeLiteral':
      return { ...position, shape: 'interface', properties: readProperties(node.members, scope) };
    case 'TSTypeReference':
      return readReference(node, scope);
    case 'TSTypeOperator':
      return list(keysOf(node, scope));
    case 'TSIndexedAccessType':
      return list(indexedBy(node, scope));
    default:
      return refuseComputed(scope, node);
  }
}

function literalsOf(value: Static, node: Babel.Node, scope: Scope): readonly Static[] {
  const items =
    value.shape === 'list'
      ? value.items
      : entriesOf(value)?.map((entry) => ({ ...needed(entry.value), comment: entry.comment }));
  return items?.every(({ shape }) => shape === 'scalar') ? items : refuseComputed(scope, node);
}

/** A comment above `| 'a'` precedes the bar, so the parser gives it to the member before, or to the union. */
function readUnionMember(
  member: Babel.Node,
  previous: Babel.Node | undefined,
  union: Babel.Node,
  scope: Scope,
): readonly Static[] {
  const items = literalsOf(readTypeNode(member, scope), member, scope);
  scope.spend(items.length, member);
  const trailing = previous?.trailingComments?.filter(
    ({ loc }) => loc?.start.line !== previous.loc?.end.line,
  );
  const comment =
    commentOf(member) ?? commentOf(previous ? { ...previous, leadingComments: trailing } : union);
  return items.map((item) => (member.type === 'TSLiteralType' ? { ...item, comment } : item));
}

function readReference(node: Babel.TSTypeReference, scope: Scope): Static {
  const [argument] = node.typeParameters?.params ?? [];
  if (node.typeName.type === 'Identifier' && !argument) return scope.resolve(node.typeName, 'type');
  const isInferred = /^z\.(?:infer|output|input)$/.test(textOf(scope.module, node.typeName));
  return isInferred && argument ? queried(argument, scope) : refuseComputed(scope, node);
}

/** The constant in `typeof X`. */
function queried(node: Babel.Node, scope: Scope): Static {
  if (node.type === 'TSParenthesizedType') return queried(node.typeAnnotation, scope);
  const isPlain = node.type === 'TSTypeQuery' && node.exprName.type === 'Identifier';
  return isPlain ? scope.resolve(node.exprName as Babel.Identifier, 'value') : refuseComputed(scope, node);
}

function keysOf(node: Babel.TSTypeOperator, scope: Scope): Static[] {
  const entries = node.operator === 'keyof' ? entriesOf(queried(node.typeAnnotation, scope)) : undefined;
  return (entries ?? refuseComputed(scope, node)).map(({ key, place, comment }) => ({
    place,
    comment,
    shape: 'scalar',
    value: key,
  }));
}

/** `(typeof X)[number]` and `(typeof X)[keyof typeof X]`. */
function indexedBy(node: Babel.TSIndexedAccessType, scope: Scope): readonly Static[] {
  const owner = queried(node.objectType, scope);
  const index = node.indexType;
  const isEveryKey =
    index.type === 'TSTypeOperator' &&
    index.operator === 'keyof' &&
    queried(index.typeAnnotation, scope) === owner;
  return isEveryKey || index.type === 'TSNumberKeyword'
    ? literalsOf(owner, node, scope)
    : refuseComputed(scope, node);
}

export function readInterface(node: Babel.TSInterfaceDeclaration, scope: Scope): Static {
  const inherited = (node.extends ?? []).flatMap((parent) => {
    const base =
      parent.expression.type === 'Identifier' && !parent.typeParameters
        ? scope.resolve(parent.expression, 'type')
        : undefined;
    return base?.shape === 'interface' ? base.properties : refuseComputed(scope, parent);
  });
  const byName = new Map(
    [...inherited, ...readProperties(node.body.body, scope)].map((property) => [property.name, property]),
  );
  return { ...positionOf(scope, node), shape: 'interface', properties: [...byName.values()] };
}

function readProperties(members: readonly Babel.TSTypeElement[], scope: Scope): Property[] {
  return members.map((member) => {
    if (member.type !== 'TSPropertySignature' && member.type !== 'TSMethodSignature')
      return refuseComputed(scope, member);
    const written = scope.module.text.slice(member.key.end ?? 0, member.end ?? 0);
    const signature = written.replace(/('[^'\n]*'|"[^"\n]*")|\/\*[\s\S]*?\*\/|\/\/.*/g, '$1');
    const type = signature
      .replace(/^\]?\s*\??\s*:?|[;,]$/g, '')
      .replace(/\s+/g, ' ')
      .trim()
      .replace(/^\| /, '');
    return {
      ...positionOf(scope, member),
      name: readKey(member.key, member.computed, scope),
      type,
      isOptional: member.optional === true,
    };
  });
}
