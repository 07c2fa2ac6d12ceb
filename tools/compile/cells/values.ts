import { quote } from '../../diagnostics/wording.js';
import type { Alteration, Cell } from '../../markdown/document.js';
import type { Context } from '../kind.js';
import { itemsOf, type Phrase, phraseOf, splitNote, unquote } from './phrase.js';

export const DASH = /^[-‐‑‒–—―−]+\ufe0f?$/;
export const TICK = /^[✓✔✅☑🗸√]\ufe0f?/u;
export const CROSS = /^[✗✘❌✖✕×⛔🚫❎☒]\ufe0f?/u;
const YES = /^(?:yes|y|true|:white_check_mark:|:heavy_check_mark:)$/i;
const NO = /^(?:no|n|false|:x:)$/i;
/** A value may hold a slash or the word "and", which part only the names of states. */
const VALUE_SEPARATOR =
  /(?:[,;|\n、，；]|(?<!\S)(?:or|\/)(?!\S)|(?<=\ue000,?\s)and(?=\s\ue000)|(?<=\ue000)\/(?=\ue000))/i;

/** Nothing, or one of the ways in which people write nothing. */
export function isEmpty(cell: Cell): boolean {
  return cell.text === '' || (!cell.code && (DASH.test(cell.text) || /^n\/a$/i.test(cell.text)));
}

/** Yes or no, as a word, a tick or a cross, or both if they agree. */
export function readBoolean(text: string): boolean | undefined {
  const mark = TICK.test(text) || (CROSS.test(text) ? false : undefined);
  const word = text.replace(TICK, '').replace(CROSS, '').trim();
  if (word === '') return mark;
  const said = YES.test(word) || (NO.test(word) ? false : undefined);
  return mark === undefined || mark === said ? said : undefined;
}

/** In a column of ticks, a blank or a dash is a no. A note in parentheses changes nothing. */
export function readFlag(cell: Cell): boolean | undefined {
  return isEmpty(cell) ? false : readBoolean(splitNote(phraseOf(cell)).subject.text);
}

/** Only forms that mean the same in every country, and that a double holds exactly. */
export function readNumber(text: string): number | undefined {
  const plain = text.replace(/^−/, '-').replace(/(?<=\d)_(?=\d{3})/g, '');
  if (!/^[-+]?(?:(?:0|[1-9]\d*)(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?$|^0x[\da-f]+$/i.test(plain)) return undefined;
  const value = Number(plain) + 0;
  return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? value : undefined;
}

export function readItems(cell: Cell): Phrase[] {
  if (isEmpty(cell)) return [];
  return itemsOf(phraseOf(cell), VALUE_SEPARATOR).map(unquote);
}

const ALTERATIONS: Record<Alteration, [effect: string, help: string]> = {
  emphasis: ['Markdown takes some of its `*` or `_` for emphasis', 'put it in a code span (backticks).'],
  tag: ['Markdown hides a part in `<…>` as an HTML tag', 'put it in a code span (backticks).'],
  strikethrough: [
    'it is struck out',
    'delete it or, if the `~` belong to it, put it in a code span (backticks).',
  ],
  markup: [
    'it holds a shortcode, a wiki link, a component or other markup of a site',
    'write the value itself or, if the marks belong to it, put it in a code span (backticks).',
  ],
  invisible: ['it holds an invisible character', 'type it again.'],
};

/** Refuses a cell whose rendered text is not the name that its author typed. */
export function isIntact(cell: Cell, context: Pick<Context, 'report'>): boolean {
  if (!cell.alteration) return true;
  const [effect, help] = ALTERATIONS[cell.alteration];
  context.report('cell-unreadable', cell, `${quote(cell.text)} cannot be taken as written: ${effect}`, help);
  return false;
}

/** Free text is kept as GitHub shows it, with a warning if that is not what was typed. */
export function readText(cell: Cell, context: Pick<Context, 'report'>): string {
  if (cell.alteration && cell.alteration !== 'invisible') {
    const [effect, help] = ALTERATIONS[cell.alteration];
    context.report('cell-altered', cell, `this cell is read as ${quote(cell.text)}: ${effect}`, help);
  }
  return cell.text;
}
