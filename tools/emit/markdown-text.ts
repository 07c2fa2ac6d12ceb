import { eastAsianWidth } from 'get-east-asian-width';
import { markdownTable } from 'markdown-table';

const SPECIAL =
  /[\\`*[\]<|~]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|(?<=^|-)>|^[#+=-](?=[\s#+=-]|$)|(?<=^\d+)[.)](?=\s|$)|\$(?=.*\$)/gu;

function entity(character: string): string {
  return `&#${character.codePointAt(0)};`;
}

/** GitHub makes a link of a bare address, in which no mark has any effect and a backslash would show. */
const PLAIN_ADDRESS =
  /(?<=^|[\s(])(?:https?:\/\/|www\.)[a-z\d][a-z\d.-]*(?::\d+)?(?:[/?#][^\s<>\\`|[\]{}\p{Cc}]*|[.,;:!?)'"]*)(?=[ \r\n]|$)/giu;
/** An entity is decoded, and marks after a sign at the end fall outside the link, where they could open emphasis. */
const UNSAFE_IN_ADDRESS = /&#?\w+;|[^\p{L}\p{N}*_~][*_~][^\p{L}\p{N}]*$/u;
/** Any other address with marks in it is kept from becoming a link. */
const ADDRESS_SIGN = /(?:(?<=https?):(?=\/\/)|(?<=www)\.)(?=\S*(?:[\\`*[\]<|~_{$]|&#?\w+;))/u;
const SPECIAL_OR_SIGN = new RegExp(`${SPECIAL.source}|${ADDRESS_SIGN.source}`, 'giu');

/** Markdown that shows exactly `text`, on one line, in a table cell or a list item. */
export function escapeText(text: string): string {
  const addresses = Array.from(text.matchAll(PLAIN_ADDRESS)).filter(
    ([address]) => !UNSAFE_IN_ADDRESS.test(address),
  );
  const isInAddress = (at: number): boolean =>
    addresses.some(({ 0: address, index }) => index <= at && at < index + address.length);
  return onOneLine(
    text.replace(SPECIAL_OR_SIGN, (mark, at: number) => (isInAddress(at) ? mark : `\\${mark}`)),
  );
}

/** The same for the text of a link, where an address is only text. */
export function escapeLabel(text: string): string {
  return onOneLine(text.replace(SPECIAL, '\\$&'));
}

function onOneLine(markdown: string): string {
  return markdown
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
  const encoded = path.replace(/[\s"#%&'()<>?[\\\]`{|}\p{Cc}]/gu, (character) =>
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
