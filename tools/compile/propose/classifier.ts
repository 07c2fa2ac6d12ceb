import type { Mapping } from '../../data/source.js';
import type { Cell, Document, TableBlock } from '../../markdown/document.js';
import { cellAt, cellsUnder, type Grid, type GridColumn } from '../cells/grid.js';
import { areMarkResults, columnsOfMarks } from '../cells/marks.js';
import { hasProseHeader } from '../cells/prose.js';
import { readBoolean } from '../cells/values.js';
import { axesInCorner } from '../classifier/axes.js';
import { isAnything, isOtherwise, truthLevels } from '../classifier/conditions.js';
import { countDeciding, factualColumns, guessResult, hasRanges } from '../classifier/roles.js';
import { faultsOf } from './proposal.js';

const DECIDES = /\b(?:result|outcome|decision|verdict|action|then|output|behaviou?r|effect)s?\b/;
/** Ranges of these point into a text or a plan, and decide nothing. */
const PLACES = /^(?:lines?(?: s)?|pages?|steps?|tasks?|sections?)$/;
const MOVES = /\b(?:from|to|states?|current|next|events?)\b/i;

/** The options that read a table as a classifier, if it looks like one and compiles. */
export interface ClassifierGuess {
  readonly options: Mapping;
  /** Whether it has ranges or two named axes, which no other kind reads. */
  readonly isDistinct: boolean;
}

export function guessClassifier(
  block: TableBlock,
  grid: Grid,
  document: Document,
): ClassifierGuess | undefined {
  return [asGrid(grid), withThresholds(grid), withCases(grid)]
    .flatMap((guess) => (guess ? [...withBooleanResult(guess, grid), guess] : []))
    .find(({ options }) => faultsOf(document, [[block, { classifier: 'Trial', ...options }]]).length === 0);
}

function withBooleanResult(guess: ClassifierGuess, grid: Grid): ClassifierGuess[] {
  const result = grid.columns.find(({ header }) => header === guess.options.result) ?? guessResult(grid);
  return result && areMarkResults(cellsUnder(grid, result))
    ? [{ ...guess, options: { ...guess.options, columns: { [result.header]: 'boolean' } } }]
    : [];
}

/** A corner names the axes; or it is blank, and the same few results fill the cells. A grid of marks is a table. */
function asGrid(grid: Grid): ClassifierGuess | undefined {
  const [corner, ...others] = grid.columns;
  const across = others.filter((column) => !hasProseHeader(column));
  if (!corner || across.length < 2 || columnsOfMarks(grid, across).length === across.length) return undefined;
  if (axesInCorner(grid)) return { options: {}, isDistinct: !MOVES.test(corner.header) };
  const results = across.map((column) => cellsUnder(grid, column).map(({ text }) => text));
  const isShared = results.every((texts) =>
    results.some((other) => other !== texts && other.some((text) => texts.includes(text))),
  );
  const isRepetitive =
    isShared && new Set(results.flat()).size * 2 <= results.flat().length && !results.flat().includes('');
  return isRepetitive && /^$|\/| (?:x|×|vs\.?) /.test(corner.header)
    ? { options: { layout: 'grid' }, isDistinct: false }
    : undefined;
}

/** Ranges that stand after the first two columns, or that repeat, are more likely facts about each row. */
function withThresholds(grid: Grid): ClassifierGuess | undefined {
  const factual = factualColumns(grid);
  const ranged = factual.filter((column) => hasRanges(grid, column) && !PLACES.test(column.words));
  const [first] = ranged;
  if (!first || grid.rows.length < 2) return undefined;
  const before = factual.slice(0, factual.indexOf(first));
  const [label] = before;
  if (!label || countDeciding(grid, factual) > 1) return { options: rolesFor(grid), isDistinct: true };
  const texts = cellsUnder(grid, first).map(({ text }) => text);
  const isScale =
    /\b(?:range|score|threshold|points|band)s?\b/.test(first.words) && new Set(texts).size === texts.length;
  return isScale && before.length === 1
    ? { options: { inputs: [first.header], result: label.header }, isDistinct: true }
    : undefined;
}

/** A checklist, whose every row has a tick, tells no rows apart. */
function holdsFlags(grid: Grid, column: GridColumn): boolean {
  const cells = cellsUnder(grid, column);
  const isFlag = (cell: Cell): boolean =>
    isAnything(cell) || /^[01TF]$/.test(cell.text) || readBoolean(cell.text) !== undefined;
  return (
    truthLevels(cells) !== undefined ||
    (cells.every(isFlag) && new Set(cells.map(({ text }) => text)).size > 1)
  );
}

/** Flags and dashes before a result, or values that choose a row only together. */
function withCases(grid: Grid): ClassifierGuess | undefined {
  const result = guessResult(grid);
  const inputs = factualColumns(grid).filter((column) => column !== result);
  if (!result || inputs.length === 0 || grid.rows.length < 2) return undefined;
  const isFlags = (column: GridColumn): boolean => holdsFlags(grid, column);
  const repeats = (column: GridColumn): boolean =>
    new Set(cellsUnder(grid, column).map(({ text }) => text)).size < grid.rows.length;
  const deciding = inputs.slice(0, countDeciding(grid, inputs));
  const decides = grid.columns.some((column) => !deciding.includes(column) && DECIDES.test(column.words));
  const hasRest = grid.rows.some((row) =>
    deciding.some(
      (column) => isOtherwise(cellAt(row, column)) && !/^others?$/i.test(cellAt(row, column).text),
    ),
  );
  const isDecision =
    deciding.every(isFlags) ||
    hasRest ||
    (deciding.length > 1 && deciding.every(repeats) && (decides || deciding.some(isFlags)));
  return isDecision ? { options: rolesFor(grid), isDistinct: false } : undefined;
}

/** Nothing, unless the table has several results: then the inputs, and the likeliest result. */
function rolesFor(grid: Grid): Mapping {
  const factual = factualColumns(grid);
  const last = guessResult(grid);
  const inputs = factual.filter((column) => column !== last);
  const leadingFlags = inputs.findIndex((column) => !holdsFlags(grid, column));
  const deciding = inputs.slice(0, Math.max(countDeciding(grid, inputs), leadingFlags));
  const results = factual.filter((column) => !deciding.includes(column));
  const result = results.find(({ words }) => DECIDES.test(words)) ?? results[0];
  return result && deciding.length < inputs.length
    ? { inputs: deciding.map(({ header }) => header), result: result.header }
    : {};
}
