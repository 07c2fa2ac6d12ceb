import type { SyntaxNode } from '@lezer/common';
import { unwrap } from '../comments.js';
import {
  childrenOf,
  type Entry,
  entriesOf,
  lastOfEachKey,
  literalOf,
  overridden,
  type Positioned,
  type Property,
  type Static,
} from '../static.js';
import { partsOf } from '../syntax.js';
import { refuse } from '../unreadable.js';
import { type ClassSettings, readField, settingsOf } from './fields.js';
import { bindingsIn, type PythonBinding } from './module.js';
import { argumentsOf, lastWordOf, type PythonScope, readExpression, readPart } from './values.js';

/** Classes from libraries that add no field. */
const EMPTY_BASE =
  /^(?:object|str|int|ABC|Protocol|Generic|BaseModel|BaseSettings|SQLModel|TypedDict|NamedTuple|Struct|Schema)$/;
const ENUM_BASE = /(?:Enum|Flag|Choices)$/;

/** A class is an enum, a set of annotated fields, or else a holder of constants. */
export function readClass(definition: SyntaxNode, scope: PythonScope): Static {
  const position = scope.syntax.positionOf(definition);
  const bindings = readBody(definition, scope);
  const members = bindings.filter(({ name, definition: inner }) => !inner && !name.startsWith('_'));
  const { words, parents } = readBases(definition, scope);
  if (words.some((word) => ENUM_BASE.test(word)) || parents.some(({ shape }) => shape === 'enum')) {
    const isAutoKnown =
      parents.length === 0 && !bindings.some(({ name }) => name === '_generate_next_value_');
    return {
      ...position,
      shape: 'enum',
      entries: readEnumMembers(members, isAutoKnown ? words : undefined, scope),
    };
  }
  const unknown = parents.find(({ shape }) => shape === 'computed');
  const help = 'only classes in this project are followed.';
  if (unknown) refuse(unknown.place, 'this base class cannot be read, so what it adds is unknown', help);

  const models = parents.filter((parent) => parent.shape === 'interface');
  const inheritedPrefix = models.find((model) => model.variablePrefix !== undefined)?.variablePrefix;
  const settings = settingsOf(definition, bindings, inheritedPrefix, scope);
  const fields = members.filter((member) => isField(member, scope));
  if (fields.length === 0 && models.length === 0 && settings.variablePrefix === undefined) {
    const entries = [
      ...parents.flatMap((parent) => entriesOf(parent) ?? []),
      ...readEnumMembers(members, undefined, scope),
    ];
    return { ...position, shape: 'object', entries: lastOfEachKey(entries) };
  }
  const inherited = models.reduceRight<Property[]>(
    (later, { properties }) => overridden(later, properties),
    [],
  );
  const own = fields.map(
    (binding): Property => ({ ...positionOf(binding, scope), ...readField(binding, settings, scope) }),
  );
  const { variablePrefix } = settings;
  const properties = overridden(inherited, own).map((property) => withVariable(property, variablePrefix));
  return { ...position, shape: 'interface', properties, variablePrefix };
}

/** Whether a member under an `if` exists is known only at run time. */
function readBody(definition: SyntaxNode, { syntax }: PythonScope): PythonBinding[] {
  const body = definition.getChild('Body');
  const conditional = partsOf(body).find(
    (node) =>
      /^(?:If|For|Try|With)Statement$/.test(node.name) && /^\s+\w+ *(?:: |= )/m.test(syntax.textOf(node)),
  );
  return conditional ? syntax.refuseComputed(conditional) : bindingsIn(body, syntax);
}

/** The last word of each base, and the values of those that no library is known to define. */
function readBases(definition: SyntaxNode, scope: PythonScope): { words: string[]; parents: Static[] } {
  const { syntax } = scope;
  const bases = argumentsOf(definition, syntax).positional.flatMap(
    ([base]) => (base?.getChild('Subscript') ? base.firstChild : base) ?? [],
  );
  const words = bases.map((base) => lastWordOf(base, syntax));
  const parents = bases
    .filter((_, index) => !EMPTY_BASE.test(words[index] ?? '') && !ENUM_BASE.test(words[index] ?? ''))
    .map((base) => syntax.part(base, () => readExpression(base, scope)));
  return { words, parents };
}

function isField({ annotation, name }: PythonBinding, { syntax }: PythonScope): boolean {
  return (
    annotation !== undefined &&
    name !== 'model_config' &&
    !/^(?:\w+\.)?(?:ClassVar|Final|KW_ONLY)\b/.test(syntax.textOf(annotation))
  );
}

/** A class of settings reads each field from a variable. An alias takes no prefix. */
function withVariable(property: Property, prefix: ClassSettings['variablePrefix']): Property {
  if (prefix === undefined || property.hasComputedVariable) return property;
  const { name, aliases } = property;
  if (prefix === null && aliases?.alias === undefined) return { ...property, hasComputedVariable: true };
  return { ...property, aliases: { ...aliases, env: (aliases?.alias ?? prefix + name).toUpperCase() } };
}

/** A member's description is the string below it, or else the comment above. */
function positionOf({ statement }: PythonBinding, scope: PythonScope): Positioned {
  const position = scope.syntax.positionOf(statement);
  const below =
    statement.nextSibling?.name === 'ExpressionStatement'
      ? literalOf(readPart(partsOf(statement.nextSibling), scope))
      : undefined;
  return typeof below === 'string' ? { ...position, comment: unwrap(below) } : position;
}

/** `bases` say what `auto()` gives. Without them it is computed. */
function readEnumMembers(
  members: readonly PythonBinding[],
  bases: readonly string[] | undefined,
  outer: PythonScope,
): Entry[] {
  const entries = new Map<string, Entry>();
  const scope: PythonScope = { ...outer, resolve: (name) => entries.get(name)?.value ?? outer.resolve(name) };
  let highest = 0;
  for (const member of members) {
    const position = positionOf(member, scope);
    const isAuto =
      bases &&
      member.value.length === 1 &&
      /^(?:enum\.)?auto\(\)$/.test(scope.syntax.textOf(member.value[0]));
    const read: Static | undefined = isAuto
      ? { ...position, shape: 'scalar', value: autoValue(member.name, bases, highest) }
      : readPart(member.value, scope);
    // Django's choices are a value and a label.
    const value =
      read && bases?.some((base) => base.endsWith('Choices')) ? (childrenOf(read)[0] ?? read) : read;
    if (value) entries.set(member.name, { ...position, key: member.name, value });
    const number = literalOf(value);
    if (typeof number === 'number') highest = Math.max(highest, number);
  }
  return [...entries.values()];
}

function autoValue(name: string, bases: readonly string[], highest: number): string | number {
  if (bases.includes('StrEnum')) return name.toLowerCase();
  if (bases.includes('TextChoices')) return name;
  return bases.some((base) => base.endsWith('Flag')) && highest > 0
    ? 2 ** highest.toString(2).length
    : highest + 1;
}
