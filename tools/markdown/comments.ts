import type { Html } from 'mdast';
import { readData } from '../data/read.js';
import { type DataSource, isMapping, type Range } from '../data/source.js';
import { type Finding, finding, type Span } from '../diagnostics/diagnostic.js';
import { nearest, quote } from '../diagnostics/wording.js';
import type { Directive } from './document.js';
import { indentsOf, type Page, rangeOf, spanOf } from './position.js';

type Meaning =
  | { readonly type: 'normative' | 'ignore' | 'end' }
  | { readonly type: 'declaration' | 'region'; readonly directive?: Directive };

/** A comment addressed to normark. One that could not be read has findings, and no directive. */
export type Comment = Meaning & {
  readonly span: Span;
  readonly range: Range;
  readonly findings: readonly Finding[];
};

const COMMENT = /<!--[\s\S]*?(?:-->|$)/g;
const OPENING = /^<!--+\s*(\/?)\s*([\p{L}]+)(?![\p{L}-]|\.\w):?/u;
/** The commonest form. Starting a YAML parser for it costs a tenth of reading a whole document. */
const PLAIN_DECLARATION = /^([a-z]{4,12}): ([A-Z][A-Za-z\d]{5,})$/;
const EXAMPLE = '`<!-- normark table: Name -->`';

export function isOnlyComments(node: Html): boolean {
  return node.value.replace(COMMENT, '').trim() === '';
}

export function readComments(page: Page, node: Html): Comment[] {
  if (/^\s*<(?:pre|script|style|textarea)\b/i.test(node.value)) return [];
  const [start, end] = rangeOf(node);
  // Inside a quote or a list, the value lacks the margins that the text has, so both are needed.
  const values = node.value.match(COMMENT) ?? [];
  return Array.from(page.text.slice(start, end).matchAll(COMMENT)).flatMap((written, index): Comment[] => {
    const range: Range = [start + written.index, start + written.index + written[0].length];
    const span = spanOf(page.text, node, range);
    const read = readComment(page.file, span, values[index] ?? '', written[0]);
    return read ? [{ span, range, findings: [], ...read }] : [];
  });
}

function readComment(
  file: string,
  span: Span,
  value: string,
  written: string,
): (Meaning & { findings?: readonly Finding[] }) | undefined {
  if (/^<!--\s*normative\s*-->$/i.test(value)) return { type: 'normative' };
  const [opening = '', slash, word = ''] = OPENING.exec(value.replace(/-->$/, '')) ?? [];
  const body = value.slice(opening.length).replace(/-+->$/, '');
  const type = /(?:^|[\s{,])region\s*:/i.test(body) ? 'region' : 'declaration';
  const invalid = (message: string, help: string) =>
    ({
      type,
      findings: [finding('declaration-invalid', { file, ...span }, message, help)],
    }) as const;

  if (word.toLowerCase() !== 'normark') {
    const isTypo =
      /^[\s{]*\w+: /.test(body) && nearest(word, ['normark']) && !/^(?:remark|normal)$/i.test(word);
    return isTypo ? invalid(`this comment starts with ${quote(word)}`, 'did you mean `normark`?') : undefined;
  }
  if (!value.endsWith('-->')) return invalid('this comment is never closed', 'end it with `-->`.');
  if (slash) return { type: 'end' };
  if (body.trim().toLowerCase() === 'ignore') return { type: 'ignore' };

  const source = sourceOf(file, span, body, written);
  const [, kind, name] = PLAIN_DECLARATION.exec(source.text) ?? [];
  const reading = kind && name ? { value: { [kind]: name } } : readData(source);
  if ('findings' in reading) return { type, findings: reading.findings.map(withCommaHelp(body)) };
  if (!isMapping(reading.value))
    return invalid('this comment is not a declaration', `write a mapping, as in ${EXAMPLE}.`);
  return { type, directive: { ...span, source, value: reading.value } };
}

function withCommaHelp(body: string): (problem: Finding) => Finding {
  const lacksBraces = /^\s*\w+: [^\n{]*, \w+:/.test(body);
  return (problem) =>
    lacksBraces ? { ...problem, help: 'put several keys in braces: `{ a: b, c: d }`.' } : problem;
}

/** The first key may share a line with the word `normark`; the keys below it still count as its siblings. */
function sourceOf(file: string, span: Span, body: string, written: string): DataSource {
  const [first = '', ...rest] = body.trimEnd().split('\n');
  const margins = rest
    .filter((line) => line.trim() !== '')
    .map((line) => line.length - line.trimStart().length);
  const margin = first.trimEnd().endsWith(':') ? 0 : margins.reduce((a, b) => Math.min(a, b), body.length);
  const lines = [first.trimStart(), ...rest.map((line) => line.slice(margin))];
  const indents = indentsOf(lines, (' '.repeat(span.column - 1) + written).split('\n'));
  return { file, format: 'yaml', text: lines.join('\n'), line: span.line, indents };
}
