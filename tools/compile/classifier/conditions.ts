import { quote } from '../../diagnostics/wording.js';
import type { Cell } from '../../markdown/document.js';
import { bareName, isCode, type Phrase, phraseOf } from '../cells/phrase.js';
import { readRange } from '../cells/range.js';
import { DASH, isIntact, readBoolean, readItems } from '../cells/values.js';
import type { Context } from '../kind.js';

const ANYTHING = /^(?:\*|any|anything|any value|all|\(any\)|either|yes ?\/ ?no|n\/a|don['’]t care)$/i;
const OTHERWISE =
  /^\(?(?:otherwise|else|(?:any|every)thing else|(?:all |any )?others?(?: values?| cases?)?|none of the above|(?<=\()default)\)?$/i;
/** Words and signs that make a cell more than a value. */
const CONDITION =
  /^[<>≤≥≠=!~]|[<>≤≥≠]|\d\s*(?:\.\.|[-–]|to\b)\s*\d|\d\+$|[(?*]|^(?:not|non|no|any|all|if|when|over|under|above|below|at least|at most|up to)\s|^(?:others?|otherwise|default|rest)$|\belse$|^non-|^\dxx$|\s(?:and|than|except|more|less|fewer)\b/i;
const COMPARISON = /^(?:[<>≤≥≠]|[!=]=)|\s(?:[<>≤≥≠]|[<>!=]=)\s/;
const MOST_WORDS = 3;

export function isAnything({ text, code }: Cell): boolean {
  return DASH.test(text) || text === '*' || (!code && ANYTHING.test(text));
}

export function isOtherwise({ text, code }: Cell): boolean {
  return !code && OTHERWISE.test(text);
}

/** The two levels of a truth table's column, in which `X` means "anything". Beside yes alone, it may mean no. */
export function truthLevels(cells: readonly Cell[]): string[] | undefined {
  const others = cells.filter((cell) => !isAnything(cell) && !/^x$/i.test(cell.text)).map(({ text }) => text);
  if (others.length === 0 || !cells.some(({ text }) => /^x$/i.test(text))) return undefined;
  const flags = new Set(others.map(readBoolean));
  if (flags.size === 2 && !flags.has(undefined)) return [];
  return [
    ['0', '1'],
    ['T', 'F'],
    ['H', 'L'],
  ].find((levels) => others.every((text) => levels.includes(text)));
}

/** Whether the cell says something that can be read at all. */
export function isFilled(cell: Cell, context: Context): boolean {
  if (!isIntact(cell, context)) return false;
  if (cell.text === '') {
    context.report(
      'cell-unreadable',
      cell,
      'a blank may mean "anything" or "as above"',
      'write a dash for "anything", or repeat the value.',
    );
  }
  return cell.text !== '';
}

/** The values that a cell lists. A label that is no list of values is one value, unless it compares. */
export function readValues(
  cell: Cell,
  known: ReadonlyMap<string, unknown>,
  isLabel: boolean,
  context: Context,
): Phrase[] {
  if (!isFilled(cell, context)) return [];
  const items = readItems(cell).map(bareName);
  const isRange = !cell.code && typeof readRange(cell.text)?.numbers === 'object';
  if (!isRange && !/\d,\d{3}/.test(cell.text) && items.every((item) => known.has(item.text) || isValue(item)))
    return items;
  if (isLabel && !isRange && !COMPARISON.test(cell.text)) return [phraseOf(cell)];
  const help = isRange
    ? 'to compare numbers, write every cell of the column as a number or a range, all in one unit.'
    : 'list the values that match, in code spans if they are literal; if this column is no input, name the others with `inputs`.';
  context.report('cell-unreadable', cell, `${quote(cell.text)} is not a value or a list of values`, help);
  return [];
}

function isValue(item: Phrase): boolean {
  const { text } = item;
  if (isCode(item)) return !COMPARISON.test(text);
  return !CONDITION.test(text) && !text.includes('/') && text.split(' ').length <= MOST_WORDS;
}
