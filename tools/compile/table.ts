import * as z from 'zod';
import { text } from '../data/settings.js';
import type { Value } from '../data/source.js';
import { quote, quoteAll } from '../diagnostics/wording.js';
import type { Cell, Row, TableBlock } from '../markdown/document.js';
import { recordColumns } from './cells/column-names.js';
import {
  type ColumnType,
  memberReader,
  readColumnTypes,
  readScalar,
  readTypedCell,
  valuesIn,
} from './cells/column-types.js';
import {
  cellAt,
  defineMembers,
  findColumn,
  type Grid,
  type GridColumn,
  isWhole,
  refuseSameProperty,
} from './cells/grid.js';
import { columnsOfMarks, isTickedWithX } from './cells/marks.js';
import { bareName, codeSpans, type Phrase, phraseOf, spanOfPhrase, splitNote } from './cells/phrase.js';
import { asEntry, type Prose, proseOption, readProse } from './cells/prose.js';
import { readKeyedGrid, sectionsOption } from './cells/rows.js';
import { isEmpty, isIntact, readFlag, readText } from './cells/values.js';
import type { Column } from './definition.js';
import { type Context, counterpartOf, type Kind, optionAt, typesOption } from './kind.js';
import { matchesOption } from './matches.js';
import { type TableRow, valuesByName } from './model.js';

const options = z.object({
  key: text.optional(),
  columns: typesOption,
  prose: proseOption,
  sections: sectionsOption,
  matches: matchesOption,
});

interface TypedGrid extends Grid {
  readonly key: GridColumn;
  readonly types: ReadonlyMap<GridColumn, ColumnType>;
  readonly prose: Prose;
}

/** A cell that names a member of another definition gets its value once that one is compiled. */
type DraftRow = TableRow & { readonly row: Row; readonly values: Value[] };

export const table: Kind<z.output<typeof options>, TableBlock> = {
  name: 'table',
  options,
  blocks: ['table'],
  compile(block, settings, context) {
    const prose = readProse(settings.prose, block, context);
    const grid = readKeyedGrid(block, { ...settings, prose }, context);
    const key =
      settings.key === undefined
        ? grid?.columns[0]
        : grid && findColumn(grid, settings.key, optionAt(context, 'key'), context);
    if (!grid || !key) return undefined;
    const columns = grid.columns.filter((column) => column !== key);
    refuseSameProperty(columns, context);
    recordColumns(
      grid.columns,
      { key: settings.key, columns: settings.columns, prose: settings.prose },
      context,
    );
    const factual = columns.filter((column) => !prose.hasColumn(column));
    const typed = { ...grid, key, prose, types: readColumnTypes(grid, settings.columns, factual, context) };
    reportUntypedMarks(typed, factual, context);

    const readers = columns.map((column) => cellReader(column, typed, context));
    const drafts = grid.rows
      .filter((row) => hasKey(row, key, context))
      .map(
        (row): DraftRow => ({
          row,
          ...readKey(row, typed, context),
          // A ragged row keeps its key, so that references to it are not reported as well.
          values: isWhole(row, grid) ? readers.map((read) => read(row)) : [],
          cells: isWhole(row, grid) ? columns.map((column) => cellAt(row, column)) : [],
        }),
      );
    for (const [column, type] of typed.types)
      context.defer(() => resolveReferences(drafts, column, columns.indexOf(column), type, context));
    refuseSameNumber(drafts, context);
    // Loose names are the author's word that a cell may hold several names, or a remark.
    if (!prose.isListed(key) && settings.matches?.names !== 'loose')
      for (const { row } of drafts) reportJoinedKey(cellAt(row, key), key, context);
    const { name, place } = context;
    const members = defineMembers(
      drafts.map(({ row, ...member }) => member),
      context,
    );
    const withSet = (column: GridColumn): Column => {
      const base = typed.types.get(column)?.base;
      return base !== undefined && context.declared.has(base) ? { ...column, valuesFrom: base } : column;
    };
    const headers = { key: withSet(key), columns: columns.map(withSet) };
    return { kind: 'table', name, place, ...headers, members, ...counterpartOf(settings.matches, context) };
  },
};

function hasKey(row: Row, key: GridColumn, context: Context): boolean {
  const cell = cellAt(row, key);
  if (!isIntact(cell, context)) return cell.text !== '';
  if (cell.text === '') {
    context.report(
      'cell-unreadable',
      cell,
      'this row has no key',
      'fill the cell, or name another column with `key`.',
    );
  }
  return cell.text !== '';
}

function keyIn(cell: Cell): Phrase {
  return bareName(phraseOf(cell));
}

function readKey(
  row: Row,
  { key, types }: TypedGrid,
  context: Context,
): Pick<TableRow, 'name' | 'span' | 'number'> {
  const cell = cellAt(row, key);
  const name = keyIn(cell);
  const base = types.get(key)?.base;
  const number =
    base === 'integer' || base === 'number' ? readScalar(name.text, base, cell, context) : undefined;
  return { name: name.text, span: spanOfPhrase(cell, name), ...(typeof number === 'number' && { number }) };
}

/** Code spans with only signs between them are several names, and one before a parenthesis is a name and a note. */
function reportJoinedKey(cell: Cell, key: GridColumn, context: Context): void {
  const { subject } = splitNote(phraseOf(cell));
  const isNames =
    codeSpans(subject).length > 0 && !/[\p{L}\p{N}]/u.test(subject.mask.replace(/\b(?:and|or)\b/g, ''));
  if (!isNames || (codeSpans(subject).length === 1 && subject.text === cell.text)) return;
  context.report(
    'cell-assumed',
    cell,
    `all of ${quote(cell.text)} is read as one key`,
    `give each key a row, and its notes a column; or, if the keys are phrases, set \`prose: [${asEntry(key.header)}]\`.`,
  );
}

function refuseSameNumber(rows: readonly TableRow[], context: Context): void {
  const firsts = new Map<number, TableRow>();
  for (const row of rows) {
    if (row.number === undefined) continue;
    const first = firsts.get(row.number) ?? row;
    firsts.set(row.number, first);
    if (first.name !== row.name)
      context.report(
        'key-duplicate',
        row.span,
        `${quote(row.name)} is the same number as ${quote(first.name)}`,
        'remove one.',
      );
  }
}

export function isTerminalHeader(property: string): boolean {
  return /^(?:is)?(?:terminal|final)(?:state|status)?$/i.test(property);
}

export function isTerminalColumn(column: GridColumn, { rows }: Grid): boolean {
  return (
    isTerminalHeader(column.property) && rows.every((row) => readFlag(cellAt(row, column)) !== undefined)
  );
}

/** In code, the text "No" is as true as "Yes". */
function reportUntypedMarks(grid: TypedGrid, columns: readonly GridColumn[], context: Context): void {
  const untyped = columns.filter((column) => !grid.types.has(column) && !isTerminalColumn(column, grid));
  const marked = columnsOfMarks(grid, untyped);
  const [first] = marked;
  if (!first) return;
  const headers = marked.map(({ header }) => header);
  const named = marked.length > 1 && marked.length === untyped.length ? ['*'] : headers;
  context.report(
    'column-untyped',
    first.cell,
    `the marks under ${quoteAll(headers)} are read as text, so code would take a no for true`,
    `set \`columns: { ${named.map((header) => `${asEntry(header)}: boolean`).join(', ')} }\`, or \`string\` to keep the text.`,
  );
}

function cellReader(column: GridColumn, grid: TypedGrid, context: Context): (row: Row) => Value {
  const type = grid.types.get(column);
  if (type && isFlags(type)) return markReader(column, type, grid, context);
  if (type) return (row) => readTypedCell(cellAt(row, column), type, context);
  if (isTerminalColumn(column, grid)) return (row) => readFlag(cellAt(row, column)) === true;
  return (row) => readText(cellAt(row, column), context);
}

function isFlags({ base, isList }: ColumnType): boolean {
  return base === 'boolean' && !isList;
}

function markReader(
  column: GridColumn,
  type: ColumnType,
  grid: TypedGrid,
  context: Context,
): (row: Row) => Value {
  const flags = [...grid.types].filter(([, other]) => isFlags(other));
  if (isTickedWithX(flags.flatMap(([other]) => grid.rows.map((row) => cellAt(row, other)))))
    return (row) => !isEmpty(cellAt(row, column));
  return (row) => {
    const cell = cellAt(row, column);
    const value = readTypedCell(cell, type, context);
    const note = cell.hasFootnote ? cell.text : splitNote(phraseOf(cell)).note?.text;
    if (value !== null && note && !grid.prose.hasText(note)) {
      context.report(
        'cell-assumed',
        cell,
        `${quote(cell.text)} is read as a plain ${value ? 'yes' : 'no'}, without its ${cell.hasFootnote ? 'footnote' : 'note'}`,
        `if it is a condition, type the column as \`string\`; if only a remark, set \`prose: [${asEntry(note)}]\`.`,
      );
    }
    return value;
  };
}

/** `position` is that of the column among a row's values, and negative for the key. */
function resolveReferences(
  drafts: readonly DraftRow[],
  column: GridColumn,
  position: number,
  type: ColumnType,
  context: Context,
): void {
  const set = type.findSet();
  if (!set) return;
  const useMembers = memberReader(set, context);
  const known = valuesByName(set);
  for (const { row, values } of drafts) {
    const cell = cellAt(row, column);
    if (position < 0) useMembers([keyIn(cell)], cell);
    if (position < 0 || values.length === 0) continue;
    const names = valuesIn(cell, type);
    useMembers(names, cell);
    const meant = names.map(({ text }) => known.get(text) ?? text);
    values[position] = type.isList ? meant : (meant[0] ?? null);
  }
}
