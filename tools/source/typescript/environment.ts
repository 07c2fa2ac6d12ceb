import type * as Babel from '@babel/types';
import type { VariableRead } from '../language.js';
import { isVariableName, variableOf } from '../variables.js';
import { placeOf, textOf, walk } from './module.js';
import { readPart, type Scope, stepsOf } from './scope.js';

const STANDARD = /^(?:(?:globalThis\.)?process\??\.env|Bun\.env|import\.meta\.env)$/;
/** These pass a value on, so that a fallback after them is still the variable's. */
const CONVERTER = /^(?:Number|String|(?:Number\.)?parse(?:Int|Float))$/;

export function readVariables(scope: Scope): VariableRead[] {
  const reads: VariableRead[] = [];
  walk(scope.module, (node, around) => {
    if (node.type === 'MemberExpression' || node.type === 'OptionalMemberExpression')
      reads.push(...readAccess(node, around, scope), ...readWhole(node, around, scope));
    else if (node.type === 'VariableDeclarator') reads.push(...readDestructuring(node, scope));
    else if (node.type === 'CallExpression') reads.push(...readCall(node, around, scope));
  });
  return reads;
}

/** The `env` of `process` is the environment, and so, for names in capitals, is anything that is called `env`. */
function holderOf(node: Babel.Node, scope: Scope): 'standard' | 'likely' | undefined {
  if (node.type === 'TSAsExpression' || node.type === 'TSNonNullExpression')
    return holderOf(node.expression, scope);
  const last = 'property' in node ? node.property : node;
  if (last.type !== 'Identifier' || last.name !== 'env') return undefined;
  return STANDARD.test(textOf(scope.module, node)) ? 'standard' : 'likely';
}

function readAccess(
  node: Babel.MemberExpression | Babel.OptionalMemberExpression,
  around: readonly Babel.Node[],
  scope: Scope,
): VariableRead[] {
  const holder = holderOf(node.object, scope);
  if (!holder || isWrittenOrCalled(node, around.at(-1))) return [];
  const { property, computed } = node;
  const place = placeOf(scope.module, property);
  const fallback = fallbackOf(node, around);
  return variableOf({
    callee: 'env',
    isStandard: holder === 'standard',
    caller: callerOf(around),
    place,
    readName: () =>
      property.type === 'Identifier' && !computed
        ? { place, shape: 'scalar', value: property.name }
        : readPart(property, scope),
    readFallback: fallback && (() => readPart(fallback, scope)),
  });
}

/** A test such as `'A' in env`. And where the whole environment is handed on, which variables are read cannot be seen. */
function readWhole(node: Babel.Node, around: readonly Babel.Node[], scope: Scope): VariableRead[] {
  const parent = around.findLast(({ type }) => type !== 'TSAsExpression');
  if (!parent || holderOf(node, scope) !== 'standard') return [];
  const place = placeOf(scope.module, node);
  if (parent.type === 'BinaryExpression' && parent.operator === 'in')
    return variableOf({
      callee: 'env',
      isStandard: true,
      caller: callerOf(around),
      place,
      readName: () => readPart(parent.left, scope),
    });
  return isHandedOn(parent, scope) ? [{ place }] : [];
}

/** Whatever is called `env` is followed, and `env:` is also how a child process is given it. */
function isHandedOn(parent: Babel.Node, scope: Scope): boolean {
  if (parent.type === 'VariableDeclarator')
    return parent.id.type === 'Identifier' && parent.id.name !== 'env';
  if (parent.type === 'ObjectProperty') return textOf(scope.module, parent.key) !== 'env';
  return (
    parent.type === 'CallExpression' &&
    !/\.(?:safeP|p)arse$|^Object\.assign$/.test(textOf(scope.module, parent.callee))
  );
}

function isWrittenOrCalled(node: Babel.Node, parent: Babel.Node | undefined): boolean {
  if (parent?.type === 'AssignmentExpression') return parent.left === node && parent.operator === '=';
  if (parent?.type === 'CallExpression') return parent.callee === node;
  return parent?.type === 'UnaryExpression' && parent.operator === 'delete';
}

/** What follows `??` or `||`. */
function fallbackOf(node: Babel.Node, around: readonly Babel.Node[]): Babel.Node | undefined {
  const parent = around.at(-1);
  if (parent?.type === 'LogicalExpression' && parent.operator !== '&&' && parent.left === node)
    return parent.right;
  return parent && passesOn(parent, node) ? fallbackOf(parent, around.slice(0, -1)) : undefined;
}

/** `Number(A)`, `+A`, `A!` and `A?.trim()`. */
function passesOn(parent: Babel.Node, node: Babel.Node): boolean {
  if (parent.type === 'UnaryExpression') return parent.operator === '+';
  if (parent.type === 'MemberExpression' || parent.type === 'OptionalMemberExpression')
    return parent.object === node && parent.property.type === 'Identifier' && parent.property.name === 'trim';
  if (parent.type === 'CallExpression' || parent.type === 'OptionalCallExpression')
    return parent.callee === node || CONVERTER.test(stepsOf(parent.callee)?.join('.') ?? '');
  return parent.type === 'TSAsExpression' || parent.type === 'TSNonNullExpression';
}

function callerOf(around: readonly Babel.Node[]): string {
  const names = around.map((node) => {
    const isFunction =
      node.type === 'FunctionDeclaration' ||
      (node.type === 'VariableDeclarator' && /Function/.test(node.init?.type ?? ''));
    return isFunction && node.id?.type === 'Identifier' ? node.id.name : '';
  });
  return names.findLast(Boolean) ?? '';
}

function readDestructuring({ id, init }: Babel.VariableDeclarator, scope: Scope): VariableRead[] {
  const holder = init && holderOf(init, scope);
  if (!holder || id.type !== 'ObjectPattern') return [];
  return id.properties.flatMap((property): VariableRead[] => {
    if (property.type === 'RestElement') return [];
    const { key, computed, value } = property;
    const name =
      key.type === 'StringLiteral'
        ? key.value
        : key.type === 'Identifier' && !computed
          ? key.name
          : undefined;
    const fallback = value.type === 'AssignmentPattern' ? readPart(value.right, scope) : undefined;
    return holder === 'standard' || isVariableName(name)
      ? [{ name, place: placeOf(scope.module, key), fallback }]
      : [];
  });
}

function readCall(node: Babel.CallExpression, around: readonly Babel.Node[], scope: Scope): VariableRead[] {
  const [first, second] = node.arguments;
  if (!first) return [];
  const { callee: called } = node;
  const isParse =
    called.type === 'MemberExpression' && /^(?:safeP|p)arse$/.test(textOf(scope.module, called.property));
  if (isParse && holderOf(first, scope) === 'standard') return readSchema(called.object, scope);
  const callee = stepsOf(called)?.join('.') ?? '';
  const fallback = second && second.type !== 'ObjectExpression' ? second : fallbackOf(node, around);
  return variableOf({
    callee,
    isStandard: callee === 'Deno.env.get',
    caller: callerOf(around),
    place: placeOf(scope.module, first),
    readName: () => readPart(first, scope),
    readFallback: fallback && (() => readPart(fallback, scope)),
  });
}

/** A schema that parses the environment reads a variable for each of its fields. */
function readSchema(node: Babel.Node, scope: Scope): VariableRead[] {
  const schema = readPart(node, scope);
  if (schema.shape !== 'interface') return [{ place: schema.place }];
  return schema.properties.map(({ name, place, default: given }) => ({
    name,
    place,
    fallback: given === 'none' ? undefined : given,
  }));
}
