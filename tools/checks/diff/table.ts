import { phraseOf, splitNote } from '../../compile/cells/phrase.js';
import type { Member } from '../../compile/definition.js';
import {
  type ListDefinition,
  type NameSet,
  type TableDefinition,
  type TableRow,
  valuesByName,
} from '../../compile/model.js';
import type { Value } from '../../data/source.js';
import type { Span } from '../../diagnostics/diagnostic.js';
import { pairByName } from '../pairing.js';
import { compareColumns } from './cells.js';
import { added, changed, code, contrast, type Difference, removed } from './change.js';
import { weakening, weakensUnder } from './gates.js';

/** A list is a table with no further columns, so one may become the other. */
type Listing = TableDefinition | ListDefinition;

/** A machine's states may be listed in another document, so their own lines would mislead. */
export function placeOfMember(set: NameSet, { span }: Member): Span {
  return set.kind === 'machine' && set.statesFrom ? set.place : span;
}

export function compareMembers(before: NameSet, after: NameSet, noun: string): Difference[] {
  const { gone, fresh } = pairByName(before.members, after.members);
  return [
    ...gone.map((one) => removed(placeOfMember(before, one), `the ${noun} ${code(one.name)} is removed`)),
    ...fresh.map((one) => added(placeOfMember(after, one), `the ${noun} ${code(one.name)} is added`)),
  ];
}

export function compareListings(before: Listing, after: Listing): Difference[] {
  const [old, fresh] = [cellsOf(before), cellsOf(after)];
  const rows = pairByName(before.members, after.members).kept.map(([, { name, span }]) => ({
    at: span,
    owner: code(name),
    before: new Map(old.get(name)),
    after: new Map(fresh.get(name)),
  }));
  const sideOf = (listing: Listing) => ({ place: listing.place, properties: propertiesOf(listing) });
  return [
    ...compareMembers(before, after, 'value').map((one) => weakening(one, opensGate(after.name, one.type))),
    ...compareColumns(sideOf(before), sideOf(after), rows, null),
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
export function opensGate(name: string, type: Difference['type']): boolean {
  const listsStates = /Stat(?:e|us)$/.test(name);
  return !listsStates && weakensUnder([name], type === 'removed', type === 'added');
}

function propertiesOf(listing: Listing): string[] {
  return listing.kind === 'list' ? [] : listing.columns.map(({ property }) => property);
}

/** By the row's key, each with its property. */
function cellsOf(listing: Listing): Map<string, [string, Value][]> {
  if (listing.kind === 'list') return new Map();
  return new Map(
    listing.members.map(({ name, values }) => [
      name,
      listing.columns.map(({ property }, index) => [property, values[index] ?? null]),
    ]),
  );
}
