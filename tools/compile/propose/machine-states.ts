import type { Mapping } from '../../data/source.js';
import { nearest } from '../../diagnostics/wording.js';
import type { Document, TableBlock } from '../../markdown/document.js';
import { cellAt, gridOf } from '../cells/grid.js';
import { NAMES_STATE } from '../machine/vocabulary/headers.js';
import { namesOf } from '../model.js';
import { foldName } from '../names.js';
import { tryAsMachine } from './machine.js';
import { takeName } from './name.js';
import { faultsOf, type Proposal, tryDeclarations } from './proposal.js';

/** A column of a proposed table that may list a machine's states. */
interface Listing {
  readonly proposal: Proposal;
  readonly header: string;
  /** The share of the names of both that both have. */
  readonly likeness: number;
}

/** Pairs each machine with the table of its states, if the document has one that fits. */
export function withStates(
  proposals: readonly Proposal[],
  document: Document,
  taken: Set<string>,
): Proposal[] {
  const revised = new Map(proposals.map((proposal) => [proposal, proposal]));
  const keys = new Map<Proposal, string>();
  for (const proposal of proposals) {
    const { block, declaration } = proposal;
    if (!declaration?.machine || declaration.matches) continue;
    const listing = listingsFor(proposal, proposals, document).find(
      (one) => (keys.get(one.proposal) ?? one.header) === one.header,
    );
    const table = listing && keyedBy(listing, document);
    if (!listing || !table) continue;
    const linked = { ...declaration, states: String(table.table) };
    const faults = faultsOf(document, [
      [listing.proposal.block, table],
      [block, linked],
    ]);
    // A diagram's ids are often spelt otherwise than the table's names, and that is no fault of either.
    if (block.type === 'diagram' && faults.length > 0) continue;
    keys.set(listing.proposal, listing.header);
    revised.set(listing.proposal, { ...listing.proposal, declaration: table, obstacles: [] });
    revised.set(proposal, {
      ...proposal,
      declaration: linked,
      obstacles: faults.map(({ message }) => message),
    });
  }
  return withoutClashes([...revised.values()], taken);
}

/** The likeliest first and, among equals, the nearest. */
function listingsFor({ block }: Proposal, proposals: readonly Proposal[], document: Document): Listing[] {
  const { machine } = tryAsMachine(block, document);
  const states = new Set(machine ? namesOf(machine) : []);
  const distance = ({ proposal }: Listing): number => Math.abs(proposal.block.line - block.line);
  return proposals
    .flatMap((proposal) =>
      proposal.declaration?.table && proposal.block.type === 'table'
        ? listingsIn(proposal, proposal.block, states)
        : [],
    )
    .filter(({ header, likeness }) => likeness === 1 || (likeness > 0.5 && NAMES_STATE.test(header)))
    .sort((left, right) => right.likeness - left.likeness || distance(left) - distance(right));
}

function isAlike(name: string, state: string): boolean {
  return foldName(name) === foldName(state) || nearest(name, [state]) !== undefined;
}

function listingsIn(proposal: Proposal, block: TableBlock, states: ReadonlySet<string>): Listing[] {
  const { columns, rows } = gridOf(block);
  if (rows.length > states.size * 2 || rows.length * 2 < states.size) return [];
  // A near miss counts for less: it may be a slip to report, or a label beside the value that the moves use.
  const weightOf = (name: string): number => {
    if (states.has(name)) return 1;
    return [...states].some((state) => isAlike(name, state)) ? 0.75 : 0;
  };
  return columns.flatMap((column) => {
    const names = rows.map((row) => cellAt(row, column).text);
    const shared = names.reduce((sum, name) => sum + weightOf(name), 0);
    const likeness = shared / (states.size + names.length - shared);
    const isComplete = [...states].every((state) => names.some((name) => isAlike(name, state)));
    return isComplete && new Set(names).size === names.length
      ? { proposal, header: column.header, likeness }
      : [];
  });
}

/** The table's declaration with that column for its key. Undefined if it does not compile so. */
function keyedBy(
  { proposal: { block, declaration = {} }, header }: Listing,
  document: Document,
): Mapping | undefined {
  const name = String(declaration.table);
  const choices: Mapping[] = [declaration, { ...declaration, key: header }, { table: name, key: header }];
  return choices.find((choice) => {
    const { model } = tryDeclarations(document, [[block, choice]]);
    const table = model.definitions.get(name);
    return table?.kind === 'table' && table.key.header === header && !model.broken.has(name);
  });
}

/** A machine exports a type of its states, so a table of that name must be their table, or be called otherwise. */
function withoutClashes(proposals: readonly Proposal[], taken: Set<string>): Proposal[] {
  const declarations = proposals.map(({ declaration = {} }) => declaration);
  const clashing = declarations
    .filter(({ machine, states }) => machine && states !== `${machine}State`)
    .map(({ machine }) => `${machine}State`);
  const renamed = new Map(
    declarations
      .filter(({ table }) => clashing.includes(String(table)))
      .map(({ table }) => [table, takeName(`${table}Table`, taken)]),
  );
  for (const name of clashing) taken.add(name);
  return proposals.map((proposal) => {
    if (!proposal.declaration) return proposal;
    const entries = Object.entries(proposal.declaration).map(([option, value]) => [
      option,
      option === 'table' || option === 'states' ? (renamed.get(value) ?? value) : value,
    ]);
    return { ...proposal, declaration: Object.fromEntries(entries) };
  });
}
