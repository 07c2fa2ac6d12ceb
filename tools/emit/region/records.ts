import { describeTest } from '../../compile/classifier/description.js';
import type { Definition } from '../../compile/model.js';
import { describeType, pathsOf } from '../../compile/schema/types.js';
import { isList, isMapping, type Value } from '../../data/source.js';
import type { Finding } from '../../diagnostics/diagnostic.js';
import {
  entriesOf,
  findComputed,
  type Property,
  plainValue,
  type Static,
  toStatic,
  valueAt,
} from '../../source/static.js';

/** `text` is shown as it is; `prose` is a comment, whose code spans and links stay so. */
export interface Item {
  readonly as: 'text' | 'code' | 'prose';
  readonly text: string;
  /** Why it cannot be shown, if it is computed. */
  readonly fault?: Finding;
}

/** What the table and list renderers show, whatever it came from. */
export interface Records {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly Item[])[];
}

const code = (text: string): Item => ({ as: 'code', text });
const prose = (text = ''): Item => ({ as: 'prose', text });

function shown(value: Value | undefined): Item {
  if (isList(value) && !value.some((item) => isList(item) || isMapping(item)))
    return { as: 'text', text: value.map(String).join(', ') };
  return isList(value) || isMapping(value)
    ? code(JSON.stringify(value))
    : { as: 'text', text: value === undefined ? '' : String(value) };
}

/** Leaves out the columns among `optional` that no row fills. */
function records(
  columns: readonly string[],
  rows: readonly (readonly Item[])[],
  optional: readonly number[] = [columns.length - 1],
): Records {
  const isKept = (index: number): boolean =>
    !optional.includes(index) || rows.some((row) => row[index]?.text !== '');
  return {
    columns: columns.filter((_, index) => isKept(index)),
    rows: rows.map((row) => row.filter((_, index) => isKept(index))),
  };
}

export function recordsOfDefinition(definition: Definition): Records | undefined {
  switch (definition.kind) {
    case 'table':
      return {
        columns: [definition.key, ...definition.columns].map(({ header }) => header),
        rows: definition.members.map(({ name, cells }) => [
          code(name),
          ...cells.map(({ text }) => shown(text)),
        ]),
      };
    case 'list':
      return { columns: ['Value'], rows: definition.members.map(({ name }) => [code(name)]) };
    case 'machine': {
      const details = [...new Set(definition.transitions.flatMap((move) => Object.keys(move.details)))];
      const rows = definition.transitions.map((move) => [
        code(move.from),
        code(move.to),
        shown(move.event),
        shown(move.guard),
        ...details.map((key) => shown(move.details[key])),
      ]);
      return records(['From', 'To', 'Event', 'Guard', ...details], rows, [2, 3]);
    }
    case 'schema': {
      const rows = pathsOf(definition).map(
        ({ name, field: { type, required, description, default: value } }) => [
          code(name),
          code(describeType(type)),
          shown(required ? 'yes' : 'no'),
          value === undefined ? shown(undefined) : code(JSON.stringify(value)),
          shown(description),
        ],
      );
      return records(['Field', 'Type', 'Required', 'Default', 'Description'], rows, [3, 4]);
    }
    case 'classifier':
      return {
        columns: [...definition.inputs.map(({ header }) => header), 'Result'],
        rows: definition.rules.map(({ when, result }) => [
          ...when.map((tests, at) =>
            shown(tests?.map((test) => describeTest(test, definition.inputs[at]?.unit)) ?? '-'),
          ),
          code(String(result)),
        ]),
      };
    case 'data':
      return recordsOfStatic(toStatic(definition.value, () => definition.place));
  }
}

export function recordsOfStatic(value: Static): Records | undefined {
  if (value.shape === 'scalar' || value.shape === 'computed') return undefined;
  if (value.shape === 'interface') {
    const rows = value.properties.map((property) => [
      code(property.name),
      code(property.type),
      shown(property.isOptional === undefined ? '' : property.isOptional ? 'no' : 'yes'),
      defaultOf(property),
      prose(property.comment),
    ]);
    return records(['Field', 'Type', 'Required', 'Default', 'Description'], rows, [2, 3, 4]);
  }
  const members =
    value.shape === 'list'
      ? value.items.map((item) => ({ lead: [], value: item, comment: item.comment }))
      : value.entries.map((entry) => ({ ...entry, lead: [code(entry.key)] }));
  const shapes = new Set(members.map((member) => member.value.shape).filter((shape) => shape !== 'computed'));
  const leading = value.shape === 'list' ? [] : ['Name'];
  if (shapes.has('object') && shapes.size === 1) {
    const keys = [
      ...new Set(members.flatMap((member) => entriesOf(member.value)?.map(({ key }) => key) ?? [])),
    ];
    const rows = members.map((member) => [
      ...member.lead,
      ...keys.map((key) =>
        itemOf(member.value.shape === 'computed' ? member.value : valueAt(member.value, key)),
      ),
      prose(member.comment),
    ]);
    return records(
      [...leading, ...keys, keys.some((key) => /^description$/i.test(key)) ? 'Comment' : 'Description'],
      rows,
    );
  }
  const isName = value.shape !== 'object';
  const rows = members.map((member) => {
    const item = itemOf(member.value);
    return [...member.lead, isName ? { ...item, as: 'code' as const } : item, prose(member.comment)];
  });
  return records([...leading, 'Value', 'Description'], rows);
}

function itemOf(value: Static | undefined): Item {
  const fault = value && findComputed(value);
  return fault ? { as: 'text', text: '?', fault } : shown(value && plainValue(value));
}

/** A default that is computed is left to the comment to state. */
function defaultOf({ statedDefault, default: given }: Property): Item {
  const isPlain = given !== undefined && given !== 'none' && !findComputed(given);
  return code(statedDefault ?? (isPlain ? JSON.stringify(plainValue(given)) : ''));
}
