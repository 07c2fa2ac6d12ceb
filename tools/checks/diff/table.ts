import type { ListDefinition, NameSet, TableDefinition } from '../../compile/model.js';
import type { Value } from '../../data/source.js';
import { pairByName } from '../pairing.js';
import { columnAdded, columnRemoved, compareCells } from './cells.js';
import { added, code, type Difference, removed } from './change.js';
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
  ];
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
