import type { Nodes } from 'mdast';
import { readData } from '../data/read.js';
import { type DataSource, isMapping, type Range } from '../data/source.js';
import { type Finding, finding, type Span } from '../diagnostics/diagnostic.js';
import { quote } from '../diagnostics/wording.js';
import { commentIn } from './dialect.js';
import type { Directive } from './document.js';
import { marginAt, marginLength } from './margin.js';
import { isMisspelling } from './mentions.js';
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

const HTML_COMMENT = /<!--[\s\S]*?(?:-->|$)/g;
const MDX_COMMENT = /^\{\s*\/\*+((?:(?!\*\/)[\s\S])*?)\*+\/\s*\}$/;
const OPENING = /^<!--+\s*(\/?)\s*([\p{L}]+)(?![\p{L}-]|\.\w):?/u;
/** The commonest form. Starting a YAML parser for it costs a tenth of reading a whole document. */
const PLAIN_DECLARATION = /^([a-z]{4,12}): ([A-Z][A-Za-z\d]{5,})$/;
export const REGION_KEY = /(?:^|[\s{,])(["']?)region\1\s*:/i;

export function isOnlyComments(text: string, node: Nodes): boolean {
  if (node.type === 'html') return node.value.replace(HTML_COMMENT, '').trim() === '';
  return node.type === 'mdxFlowExpression' && commentsIn(text, node).length > 0;
}

function commentsIn(text: string, node: Nodes): Range[] {
  if (node.type === 'mdxFlowExpression' || node.type === 'mdxTextExpression')
    return MDX_COMMENT.test(`{${node.value}}`) ? [rangeOf(node)] : [];
  if (node.type !== 'html' || /^\s*<(?:pre|script|style|textarea)\b/i.test(node.value)) return [];
  const [start, end] = rangeOf(node);
  return Array.from(text.slice(start, end).matchAll(HTML_COMMENT), ({ 0: comment, index }) => [
    start + index,
    start + index + comment.length,
  ]);
}

export function readComments({ file, text }: Page, node: Nodes): Comment[] {
  return commentsIn(text, node).flatMap((range): Comment[] => {
    const written = text.slice(...range);
    const margin = marginAt(text, rangeOf(node)[0]);
    const value = written
      .replace(/(?<=\n).+/g, (line) => line.slice(marginLength(line, margin)))
      .replace(MDX_COMMENT, '<!--$1-->');
    const span = spanOf(text, node, range);
    const read = readComment(file, span, value, written);
    return read ? [{ span, range, findings: [], ...read }] : [];
  });
}

/** `value` is the comment in HTML's form, and without the margin of its quote or list. */
function readComment(
  file: string,
  span: Span,
  value: string,
  written: string,
): (Meaning & { findings?: readonly Finding[] }) | undefined {
  if (/^<!--\s*normative\s*-->$/i.test(value)) return { type: 'normative' };
  const [opening = '', slash, word = ''] = OPENING.exec(value.replace(/-->$/, '')) ?? [];
  const body = value.slice(opening.length).replace(/-+->$/, '');
  const type = REGION_KEY.test(body) ? 'region' : 'declaration';
  const invalid = (message: string, help: string) =>
    ({
      type,
      findings: [finding('declaration-invalid', { file, ...span }, message, help)],
    }) as const;

  if (word.toLowerCase() !== 'normark') {
    const isTypo = /^[\s{]*["']?\w+["']?: /.test(body) && isMisspelling(word);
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
    return invalid(
      'this comment is not a declaration',
      `write a mapping, as in ${quote(commentIn(file, 'normark table: Name'))}.`,
    );
  return { type, directive: { ...span, source, value: reading.value } };
}

function withCommaHelp(body: string): (problem: Finding) => Finding {
  const lacksBraces = /^\s*\w+: [^\n{]*, \w+:/.test(body);
  return (problem) =>
    lacksBraces ? { ...problem, help: 'put several keys in braces: `{ a: b, c: d }`.' } : problem;
}

/** A comment's body as YAML. The first key may share a line with the word `normark`; those below are its siblings. */
export function yamlLinesOf(body: string): string[] {
  const [first = '', ...rest] = body.trimEnd().split('\n');
  const margins = rest
    .filter((line) => line.trim() !== '')
    .map((line) => line.length - line.trimStart().length);
  const margin = first.trimEnd().endsWith(':') ? 0 : margins.reduce((a, b) => Math.min(a, b), body.length);
  return [first.trimStart(), ...rest.map((line) => line.slice(margin))];
}

function sourceOf(file: string, span: Span, body: string, written: string): DataSource {
  const lines = yamlLinesOf(body);
  const indents = indentsOf(lines, (' '.repeat(span.column - 1) + written).split('\n'));
  return { file, format: 'yaml', text: lines.join('\n'), line: span.line, indents };
}
