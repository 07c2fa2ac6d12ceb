import { oneOrMany, text } from '../../data/settings.js';
import type { Span } from '../../diagnostics/diagnostic.js';
import { quote, suggest } from '../../diagnostics/wording.js';
import type { TableBlock } from '../../markdown/document.js';
import type { Context } from '../kind.js';
import { camelCase } from '../names.js';
import type { GridColumn } from './grid.js';

const PROSE_WORD =
  '(?:desc|descriptions?|meanings?|summary|notes?|comments?|remarks?|details?|purpose|rationale|why|explanation|definition|examples?|samples?|usage|what it (?:does|means|is))';
const PROSE_HEADER = new RegExp(`^(?:field |short )?${PROSE_WORD}(?:(?: and| or)? ${PROSE_WORD}| values?)?$`);

/** Headers, or the words of single cells, that are only for people. */
export const proseOption = oneOrMany(text).default([]);

/** What the declaration and the headers say is only for people. */
export interface Prose {
  /** Whether the declaration lists the column. */
  isListed(column: GridColumn): boolean;
  hasColumn(column: GridColumn): boolean;
  hasText(text: string): boolean;
}

export function hasProseHeader({ words }: GridColumn): boolean {
  return PROSE_HEADER.test(words);
}

/** Reads the `prose` option. */
export function readProse(entries: readonly string[], { header, rows }: TableBlock, context: Context): Prose {
  const names = (entry: string, written: string): boolean =>
    entry === written || (camelCase(entry) !== '' && camelCase(entry) === camelCase(written));
  for (const [index, entry] of entries.entries()) {
    if (header.some(({ text }) => names(entry, text))) continue;
    if (rows.some(({ cells }) => cells.some(({ text }) => oneLine(text).includes(entry)))) continue;
    const message = `the table of ${context.name} has no column or cell ${quote(entry)}`;
    const help = suggest(
      entry,
      header.map(({ text }) => text),
    );
    context.report('column-missing', context.locate(['prose', index]), message, help);
  }
  const isListed = (column: GridColumn): boolean => entries.some((entry) => names(entry, column.header));
  return {
    isListed,
    hasColumn: (column) => hasProseHeader(column) || isListed(column),
    hasText: (written) => entries.includes(oneLine(written)),
  };
}

function oneLine(written: string): string {
  return written.replaceAll('\n', ' ');
}

/** Text as an entry of a list in a declaration. */
export function asEntry(written: string): string {
  return /^\p{L}[\p{L}\d _-]*$/u.test(written) && !/^(?:true|false|null)$/i.test(written)
    ? written
    : JSON.stringify(oneLine(written));
}

/** Warns of words that nothing enforces, unless `prose` lists them. */
export function reportUnread(words: string, at: Span, message: string, prose: Prose, context: Context): void {
  if (prose.hasText(words)) return;
  context.report(
    'column-unread',
    at,
    message,
    `if it is only for people, set \`prose: [${asEntry(words)}]\`; else correct the cell, or set the field's type with \`types\`.`,
  );
}
