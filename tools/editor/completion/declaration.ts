import type * as z from 'zod';
import { cellsUnder, gridOf } from '../../compile/cells/grid.js';
import { locatorSchema } from '../../compile/declaration.js';
import { KINDS } from '../../compile/kinds.js';
import type { CompiledModel } from '../../compile/model.js';
import { tryAsMachine } from '../../compile/propose/machine.js';
import { regionOptions } from '../../emit/region/fill.js';
import type { Block, Document } from '../../markdown/document.js';
import {
  type Choice,
  columnTypeChoices,
  definitionChoices,
  fieldTypeChoices,
  keyChoices,
  memberChoices,
  membersNamed,
  valueChoices,
} from './choices.js';
import { columnInRole, namesInCell } from './columns.js';
import { settingChoices } from './settings.js';
import type { Slot } from './slot.js';

/** A declaration that is being typed, with the block that it stands for if that is known yet. */
export interface Draft {
  readonly slot: Slot;
  readonly model: CompiledModel;
  readonly document?: Document;
  readonly block?: Block;
}

type Offer = (draft: Draft) => Choice[];

const headers: Offer = ({ block }) =>
  valueChoices(block?.type === 'table' ? block.header.map(({ text }) => text) : []);
const definitions =
  (...kinds: string[]): Offer =>
  ({ model }) =>
    definitionChoices(model, kinds);
const fieldTypes: Offer = ({ model }) => fieldTypeChoices(model);
const columnTypes: Offer = ({ model }) => columnTypeChoices(model);

/** The declaration does not compile while it is being typed, so the block is read without it. */
const states: Offer = ({ slot, model, document, block }) => {
  const named = slot.textsAt(['states']);
  if (named.length > 0) return named.length === 1 ? membersNamed(named[0], model) : valueChoices(named);
  return memberChoices(block && document && tryAsMachine(block, document).machine);
};

const statesOrSets: Offer = (draft) => [...states(draft), ...definitions('table', 'list')(draft)];

const fields: Offer = ({ slot, block }) => {
  if (block?.type !== 'table') return [];
  const grid = gridOf(block);
  const column = columnInRole(grid, 'field', slot.textsAt(['field'])[0]);
  return valueChoices(column ? cellsUnder(grid, column).flatMap(namesInCell) : []);
};

/** For each kind, the options whose keys are names. */
const KEYS: Readonly<Record<string, Readonly<Record<string, Offer>>>> = {
  table: { columns: headers },
  schema: { types: fields },
  classifier: { columns: headers },
};

/** For each kind, the options whose values are names. Their other values, and all keys, come from the kind's schema. */
const NAMES: Readonly<Record<string, Readonly<Record<string, Offer>>>> = {
  table: { key: headers, prose: headers, columns: columnTypes, with: definitions('table', 'list') },
  list: { with: definitions('table', 'list') },
  machine: {
    states: (draft) => (draft.slot.path.length > 1 ? states(draft) : definitions('table', 'list')(draft)),
    ...Object.fromEntries(
      ['initial', 'terminal', 'goal', 'groups', 'aliases'].map((name) => [name, statesOrSets]),
    ),
    ...Object.fromEntries(['from', 'to', 'event', 'guard', 'allowed'].map((name) => [name, headers])),
    matches: definitions('machine'),
    source: definitions('machine'),
    with: definitions('machine'),
  },
  schema: {
    ...Object.fromEntries(
      ['field', 'type', 'required', 'default', 'values', 'description', 'prose'].map((name) => [
        name,
        headers,
      ]),
    ),
    types: fieldTypes,
    aliases: fieldTypes,
    with: definitions('schema'),
  },
  classifier: { result: headers, inputs: headers, columns: columnTypes },
  data: { conforms: definitions('schema') },
  region: { region: ({ model }) => definitionChoices(model) },
};

export function commentChoices(draft: Draft): Choice[] {
  const schemas = new Map<string, z.ZodType>([
    ...KINDS.map(({ name, options }) => [name, options] as const),
    ['region', regionOptions],
  ]);
  return choicesAmong(schemas, draft);
}

/** For an entry of `define`, which also says where its block is. */
export function entryChoices(draft: Draft): Choice[] {
  const schemas = new Map(KINDS.map(({ name, options }) => [name, locatorSchema.extend(options.shape)]));
  return choicesAmong(schemas, draft);
}

function choicesAmong(schemas: ReadonlyMap<string, z.ZodType>, draft: Draft): Choice[] {
  const { slot } = draft;
  const kind = slot.keysAt([]).find((key) => schemas.has(key)) ?? '';
  const schema = schemas.get(kind);
  if (!schema) return slot.path.length === 0 ? keyChoices([...schemas.keys()]) : [];
  const [first, second] = slot.path;
  const option = first === 'matches' ? (second ?? first) : first;
  const offered = (offers: typeof NAMES): Choice[] =>
    new Map(Object.entries(offers[kind] ?? {})).get(String(option))?.(draft) ?? [];
  const keys = slot.mayBeKey && second === undefined ? offered(KEYS) : [];
  return [
    ...(slot.mayBeValue ? offered(NAMES) : []),
    ...keyChoices(keys.map(({ value }) => String(value))),
    ...settingChoices(schema, slot),
  ];
}
