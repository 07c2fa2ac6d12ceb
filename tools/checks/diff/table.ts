import { phraseOf, splitNote } from '../../compile/cells/phrase.js';
import {
  type ListDefinition,
  type NameSet,
  type TableDefinition,
  type TableRow,
  valuesByName,
} from '../../compile/model.js';
import type { Value } from '../../data/source.js';
import { pairByName } from '../pairing.js';
import { columnAdded, columnRemoved, compareCells } from './cells.js';
import { added, changed, code, contrast, type Difference, removed } from './change.js';
import { weakening, weakensUnder } from './gates.js';

/** A list is a table with no further columns, so one may become the other. */
type Listing = TableDefinition | ListDefinition;

export function compareMembers(before: NameSet, after: NameSet, noun: string): Difference[] {
  const { gone, fresh } = pairByName(before.members, after.members);
  // A machine's states may be listed in another document, so their own lines would mislead.
  const at = (set: NameSet, { span }: NameSet['members'][number]) =>
    set.kind === 'machine' && set.statesFrom ? set.place : span;
  return [
    ...gone.map((member) => removed(at(before, member), `the ${noun} ${code(member.name)} is removed`)),
    ...fresh.map((member) => added(at(after, member), `the ${noun} ${code(member.name)} is added`)),
  ];
}

export function compareListings(before: Listing, after: Listing): Difference[] {
  const rows = pairByName(before.members, after.members).kept.map(([, row]) => row);
  const valuesIn = ({ cells }: Column): Value[] => rows.map(({ name }) => cells.get(name) ?? null);
  const { gone, kept, fresh } = pairByName(columnsOf(before), columnsOf(after));
  return [
    ...compareMembers(before, after, 'value').map((one) => weakening(one, opensGate(after.name, one))),
    ...gone.map((column) => columnRemoved(before.place, column.name, valuesIn(column))),
    ...fresh.map((column) => columnAdded(after.place, column.name, valuesIn(column))),
    ...rows.flatMap(({ name, span }) =>
      kept.flatMap(([old, column]) =>
        compareCells(
          { at: span, owner: code(name), property: column.name },
          old.cells.get(name) ?? null,
          column.cells.get(name) ?? null,
        ),
      ),
    ),
    ...compareKeyTypes(before, after),
    ...compareNotes(before, after),
  ];
}

function compareKeyTypes(before: Listing, after: Listing): Difference[] {
  const [old, fresh] = [before, after].map((listing) => typeof [...valuesByName(listing).values()][0]);
  return old === fresh ? [] : [changed(after.place, `its values change from ${old}s to ${fresh}s`)];
}

/** The note in `yes (own only)` is no part of the value, yet may be a condition. */
function compareNotes(before: Listing, after: Listing): Difference[] {
  if (before.kind === 'list' || after.kind === 'list') return [];
  const noteOf = ({ cells }: TableRow, index: number): string =>
    splitNote(phraseOf(cells[index] ?? { text: '' })).note?.text ?? '';
  return pairByName(before.members, after.members).kept.flatMap(([old, row]) =>
    after.columns.flatMap(({ property }, index) => {
      const position = before.columns.findIndex((column) => column.property === property);
      const [was, is] = [noteOf(old, position), noteOf(row, index)];
      if (typeof row.values[index] !== 'boolean' || row.values[index] !== old.values[position] || was === is)
        return [];
      return [
        changed(
          row.span,
          `the note on ${code(property)} of ${code(row.name)} changes ${contrast(was, is)}`,
          false,
        ),
      ];
    }),
  );
}

/** A listing of what needs approval is weaker for each value that it loses, and one of what skips it for each gain. */
function opensGate(name: string, { type }: Difference): boolean {
  const listsStates = /Stat(?:e|us)$/.test(name);
  return !listsStates && weakensUnder([name], type === 'removed', type === 'added');
}

interface Column {
  readonly name: string;
  /** By the row's key. */
  readonly cells: ReadonlyMap<string, Value>;
}

function columnsOf(listing: Listing): Column[] {
  if (listing.kind === 'list') return [];
  return listing.columns.map(({ property }, index) => ({
    name: property,
    cells: new Map(listing.members.map(({ name, values }) => [name, values[index] ?? null])),
  }));
}
