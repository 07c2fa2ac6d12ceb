import { eastAsianWidth } from 'get-east-asian-width';
import { markdownTable } from 'markdown-table';

const SPECIAL =
  /[\\`*[\]<|~]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|(?<=^|-)>|^[#+=-](?=[\s#+=-]|$)|(?<=^\d+)[.)](?=\s|$)|\$(?=.*\$)/gu;

function entity(character: string): string {
  return `&#${character.codePointAt(0)};`;
}

/** Markdown that shows exactly `text`, on one line, in a table cell, a list item or a link. */
export function escapeText(text: string): string {
  return text
    .replace(SPECIAL, '\\$&')
    .replace(/\r\n?|\n/g, '<br>')
    .replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, entity)
    .trim();
}

export function codeSpan(text: string, isInTable: boolean): string {
  // A code span cannot hold a line break or, in a table, a backslash before a pipe.
  if (text.trim() === '' || /[\p{Cc}\p{Zl}\p{Zp}]|\\\|/u.test(text)) return escapeText(text);
  const ticks = '`'.repeat(longestRun(text) + 1);
  const padding = /^[` ]|[` ]$/.test(text) ? ' ' : '';
  return `${ticks}${padding}${isInTable ? text.replaceAll('|', '\\|') : text}${padding}${ticks}`;
}

function longestRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}

export function fence(text: string, language: string): string {
  const ticks = '`'.repeat(Math.max(3, longestRun(text) + 1));
  return `${ticks}${language}\n${text.replace(/\n$/, '')}\n${ticks}`;
}

export function linkDestination(path: string): string {
  const encoded = path.replace(/[\s"#%&'()<>?[\\\]`|\p{Cc}]/gu, (character) =>
    /['()]/.test(character) ? `%${character.charCodeAt(0).toString(16)}` : encodeURIComponent(character),
  );
  // A colon in the first segment would be read as a scheme.
  return /^[^/]*:/.test(encoded) ? `./${encoded}` : encoded;
}

export function displayWidth(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  return [...text.replace(/\p{M}/gu, '')].reduce(
    (width, character) => width + eastAsianWidth(character.codePointAt(0) ?? 0),
    0,
  );
}

/** Aligned as Prettier aligns it, unless one long cell would pad every other row. */
export function table(rows: readonly (readonly string[])[]): string {
  const isAligned = rows.every((row) => row.every((cell) => cell.length <= 200));
  return markdownTable(rows, { stringLength: displayWidth, alignDelimiters: isAligned });
}
