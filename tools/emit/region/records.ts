import { describeTest } from '../../compile/classifier/description.js';
import type { Transition } from '../../compile/machine/definition.js';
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

export interface Column {
  readonly name: string;
  readonly itemAt: (row: number) => Item;
}

/**
 * A subject as rows, whatever it came from. Cells are worked out on demand: objects that each have keys of their own
 * make far more cells than their source has values.
 */
export interface Records {
  readonly columns: readonly Column[];
  readonly rowCount: number;
}

/** A column's name, how to get its item from a row, and whether to leave it out if no row fills it. */
type ColumnOf<Row> = readonly [name: string, read: (row: Row) => Item, use?: 'if filled'];

const code = (text: string): Item => ({ as: 'code', text });
const prose = (text = ''): Item => ({ as: 'prose', text });

function shown(value: Value | undefined): Item {
  if (isList(value) && !value.some((item) => isList(item) || isMapping(item)))
    return { as: 'text', text: value.map(String).join(', ') };
  return isList(value) || isMapping(value)
    ? code(JSON.stringify(value))
    : { as: 'text', text: value === undefined ? '' : String(value) };
}

function records<Row>(rows: readonly Row[], columns: readonly ColumnOf<Row>[]): Records {
  const kept = columns.filter(([, read, use]) => !use || rows.some((row) => read(row).text !== ''));
  return {
    columns: kept.map(([name, read]) => ({ name, itemAt: (row) => read(rows[row] as Row) })),
    rowCount: rows.length,
  };
}

export function recordsOfDefinition(definition: Definition): Records | undefined {
  switch (definition.kind) {
    case 'table': {
      type Member = (typeof definition.members)[number];
      return records(definition.members, [
        [definition.key.header, ({ name }) => code(name)],
        ...definition.columns.map(
          ({ header }, at): ColumnOf<Member> => [header, ({ cells }) => shown(cells[at]?.text)],
        ),
      ]);
    }
    case 'list':
      return records(definition.members, [['Value', ({ name }) => code(name)]]);
    case 'machine': {
      const keys = new Set(definition.transitions.flatMap(({ details }) => Object.keys(details)));
      return records(definition.transitions, [
        ['From', ({ from }) => code(from)],
        ['To', ({ to }) => code(to)],
        ['Event', ({ event }) => shown(event), 'if filled'],
        ['Guard', ({ guard }) => shown(guard), 'if filled'],
        ...[...keys].map((key): ColumnOf<Transition> => [key, ({ details }) => shown(details[key])]),
      ]);
    }
    case 'schema':
      return records(pathsOf(definition), [
        ['Field', ({ name }) => code(name)],
        ['Type', ({ field }) => code(describeType(field.type))],
        ['Required', ({ field }) => shown(field.required ? 'yes' : 'no')],
        ['Default', ({ field }) => code(JSON.stringify(field.default) ?? ''), 'if filled'],
        ['Description', ({ field }) => shown(field.description), 'if filled'],
      ]);
    case 'classifier': {
      type Rule = (typeof definition.rules)[number];
      return records(definition.rules, [
        ...definition.inputs.map(
          ({ header, unit }, at): ColumnOf<Rule> => [
            header,
            ({ when }) => shown(when[at]?.map((test) => describeTest(test, unit)) ?? '-'),
          ],
        ),
        ['Result', ({ result }) => code(String(result))],
      ]);
    }
    case 'data':
      return recordsOfStatic(toStatic(definition.value, () => definition.place));
  }
}

/** An item of a list, or an entry of an object or an enum. */
interface Entry {
  readonly key?: string;
  readonly value: Static;
  readonly comment?: string;
}

export function recordsOfStatic(value: Static): Records | undefined {
  if (value.shape === 'scalar' || value.shape === 'computed') return undefined;
  if (value.shape === 'interface') {
    return records(value.properties, [
      ['Field', ({ name }) => code(name)],
      ['Type', ({ type }) => code(type)],
      [
        'Required',
        ({ isOptional }) => shown(isOptional === undefined ? '' : isOptional ? 'no' : 'yes'),
        'if filled',
      ],
      ['Default', defaultOf, 'if filled'],
      ['Description', ({ comment }) => prose(comment), 'if filled'],
    ]);
  }
  const entries: readonly Entry[] =
    value.shape === 'list'
      ? value.items.map((item) => ({ value: item, comment: item.comment }))
      : value.entries;
  const leading: ColumnOf<Entry>[] = value.shape === 'list' ? [] : [['Name', ({ key = '' }) => code(key)]];
  const values = valueColumns(entries, value.shape !== 'object');
  const comments = values.some(([name]) => /^description$/i.test(name)) ? 'Comment' : 'Description';
  return records(entries, [...leading, ...values, [comments, ({ comment }) => prose(comment), 'if filled']]);
}

/** One for each key, if all the values are objects. */
function valueColumns(entries: readonly Entry[], areNames: boolean): ColumnOf<Entry>[] {
  const shapes = new Set(entries.map(({ value }) => value.shape).filter((shape) => shape !== 'computed'));
  if (!shapes.has('object') || shapes.size > 1)
    return [['Value', ({ value }) => ({ ...itemOf(value), ...(areNames && { as: 'code' }) })]];
  const keys = new Set(entries.flatMap(({ value }) => entriesOf(value)?.map(({ key }) => key) ?? []));
  return [...keys].map((key) => [
    key,
    ({ value }) => itemOf(value.shape === 'computed' ? value : valueAt(value, key)),
  ]);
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
