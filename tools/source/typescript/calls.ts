import type * as Babel from '@babel/types';
import {
  entriesOf,
  entryOf,
  lastOfEachKey,
  memberValue,
  needed,
  type Static,
  withoutRepeats,
} from '../static.js';
import { positionOf, refuseComputed, type Scope, stepsOf } from './scope.js';
import { readZodCall } from './zod.js';

type Convert = (argument: Static) => Static | undefined;

/** The few calls whose result is their argument in another form. */
const CONVERSIONS: Readonly<Record<string, Convert>> = {
  'Object.freeze': (argument) => argument,
  'Object.keys': (argument) =>
    listOf(
      argument,
      membersOf(argument)?.map(({ key, place, comment }) => ({
        place,
        comment,
        shape: 'scalar',
        value: key,
      })),
    ),
  'Object.values': (argument) =>
    listOf(
      argument,
      membersOf(argument)?.map((entry) => memberValue(entry, argument)),
    ),
  'new Set': (argument) =>
    argument.shape === 'list' ? listOf(argument, withoutRepeats(argument.items)) : undefined,
  'new Map': mapOf,
  // XState's machine is its configuration, and `setup` only names the actions and guards.
  createMachine: (argument) => argument,
};

export function readCall(node: Babel.CallExpression | Babel.NewExpression, scope: Scope): Static {
  const name = calleeOf(node);
  const convert = Object.hasOwn(CONVERSIONS, name) ? CONVERSIONS[name] : undefined;
  if (!convert)
    return (node.type === 'CallExpression' && readZodCall(node, scope)) || refuseComputed(scope, node);
  const [first] = node.arguments;
  if (scope.meaning === 'typeof' && name !== 'Object.freeze') refuseComputed(scope, node);
  // Freezing an object keeps its literal types. Freezing an array does not.
  const isConst = first?.type === 'ObjectExpression';
  const argument: Static = first
    ? scope.readExpression(first, { ...scope, isConst })
    : { ...positionOf(scope, node), shape: 'list', items: [] };
  return convert(needed(argument)) ?? refuseComputed(scope, node);
}

function calleeOf({ type, callee }: Babel.CallExpression | Babel.NewExpression): string {
  const last = callee.type === 'MemberExpression' ? callee.property : callee;
  if (last.type === 'Identifier' && last.name === 'createMachine') return last.name;
  return `${type === 'NewExpression' ? 'new ' : ''}${stepsOf(callee)?.join('.')}`;
}

/** At run time a numeric enum also maps each number back to its name. */
function membersOf(owner: Static): ReturnType<typeof entriesOf> {
  const entries = entriesOf(owner);
  const isNumeric =
    owner.shape === 'enum' &&
    entries?.some(({ value }) => value.shape !== 'scalar' || typeof value.value !== 'string');
  return isNumeric ? undefined : entries;
}

function listOf({ place }: Static, items: readonly Static[] | undefined): Static | undefined {
  return items && { place, shape: 'list', items };
}

function mapOf(pairs: Static): Static | undefined {
  if (pairs.shape !== 'list') return undefined;
  const entries = pairs.items.flatMap((pair) => {
    const [key, value] = needed(pair).shape === 'list' && 'items' in pair ? pair.items : [];
    const entry = key && value && entryOf(key, value);
    return entry ? { ...entry, place: pair.place, comment: pair.comment } : [];
  });
  return entries.length === pairs.items.length
    ? { place: pairs.place, shape: 'object', entries: lastOfEachKey(entries) }
    : undefined;
}
