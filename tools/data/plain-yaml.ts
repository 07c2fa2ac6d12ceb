import { YAML_TOKENS } from '../diagnostics/limits.js';
import type { Value } from './source.js';

// Most YAML is lists and mappings of one-line values, on which the library spends ten times what this does. Each
// function here returns nothing for any other syntax, and for all that could be a fault: the library then reads the text.

interface Line {
  readonly indent: number;
  readonly text: string;
}

/** Far within the limits, which only the library reports. */
const LONGEST_TEXT = YAML_TOKENS / 10;
const DEEPEST_INDENT = 40;

/** Tabs, control characters, no-break spaces and the like. */
const UNUSUAL = /[^\n -~\u00a1-\u2027\u202a-\ufefe]/;
const KEY = /^(?!(?:null|true|false)\b)([a-z][\w-]{0,100}):(?: +|$)/i;
const DASH = /^- +/;
const QUOTED = String.raw`"[^"\\]*"|'(?:[^']|'')*'`;
const START = String.raw`(?:[\w/\u00a1-\ufefe]|\.(?![.\d]|inf|nan))`;
const COMMENT = '(?: +# .*| *)$';
const SCALAR = new RegExp(`^(${QUOTED}|${START}(?:[^ :]|:(?=[^ ])| +(?=[^ #]))*)${COMMENT}`, 'i');
const BRACKETS = new RegExp(String.raw`^(\[[^#]*\]|\{[^#]*\})${COMMENT}|^(\[.*\]|\{.*\})$`);
/** One member inside brackets, with its key if it has one, up to the next member. */
const MEMBER = new RegExp(
  String.raw`^ *([\w-]+: +)?(${QUOTED}|${START}(?:[^ :,[\]{}]| +(?=[^ #:,[\]{}]))*) *(?:,|$)`,
  'i',
);
const WORDS = new Map([
  ['null', null],
  ['true', true],
  ['false', false],
]);

export function readPlainYaml(text: string): Value | undefined {
  if (text.length > LONGEST_TEXT || UNUSUAL.test(text)) return undefined;
  // The next line is the last, so that taking it costs nothing.
  const lines = text
    .split('\n')
    .filter((line) => !/^ *(?:#|$)/.test(line))
    .map(lineOf)
    .reverse();
  const value = takeBlock(lines);
  return lines.length === 0 ? value : undefined;
}

function lineOf(line: string): Line {
  const indent = line.search(/[^ ]/);
  return { indent, text: line.slice(indent) };
}

function takeBlock(lines: Line[]): Value | undefined {
  const first = lines.at(-1);
  if (!first || first.indent > DEEPEST_INDENT) return undefined;
  return DASH.test(first.text) ? takeList(lines, first.indent) : takeMapping(lines, first.indent);
}

function takeList(lines: Line[], indent: number): Value | undefined {
  const list: Value[] = [];
  for (let line = lines.at(-1); line?.indent === indent && DASH.test(line.text); line = lines.at(-1)) {
    const text = line.text.replace(DASH, '');
    lines.pop();
    const isMapping = KEY.test(text);
    if (isMapping) lines.push({ indent: indent + line.text.length - text.length, text });
    const item = isMapping ? takeBlock(lines) : readInline(text);
    if (item === undefined) return undefined;
    list.push(item);
  }
  return list;
}

function takeMapping(lines: Line[], indent: number): Value | undefined {
  const mapping: Record<string, Value> = {};
  for (let line = lines.at(-1); line?.indent === indent; line = lines.at(-1)) {
    const key = KEY.exec(line.text);
    if (!key?.[1] || key[1] in mapping) return undefined;
    lines.pop();
    const text = line.text.slice(key[0].length);
    const value = text === '' ? takeBeneath(lines, indent) : readInline(text);
    if (value === undefined) return undefined;
    mapping[key[1]] = value;
  }
  return mapping;
}

/** A list may stand as far left as its key. */
function takeBeneath(lines: Line[], indent: number): Value | undefined {
  const next = lines.at(-1);
  const isBeneath = next && (next.indent > indent || (next.indent === indent && DASH.test(next.text)));
  return isBeneath ? takeBlock(lines) : undefined;
}

function readInline(text: string): Value | undefined {
  if (text === '[]') return [];
  const scalar = SCALAR.exec(text)?.[1];
  if (scalar !== undefined) return readScalar(scalar);
  const brackets = BRACKETS.exec(text)?.slice(1).join('');
  const members = brackets && membersOf(brackets.slice(1, -1));
  if (!members) return undefined;
  if (text.startsWith('['))
    return members.some(({ key }) => key) ? undefined : members.map(({ value }) => value);
  const mapping = Object.fromEntries(members.map(({ key = '', value }) => [KEY.exec(key)?.[1] ?? '', value]));
  return '' in mapping || Object.keys(mapping).length < members.length ? undefined : mapping;
}

function membersOf(inside: string): { key?: string; value: Value }[] | undefined {
  const members: { key?: string; value: Value }[] = [];
  for (let rest = inside; rest !== ''; ) {
    const member = MEMBER.exec(rest);
    const value = member?.[2] === undefined ? undefined : readScalar(member[2]);
    if (!member || value === undefined) return undefined;
    members.push({ key: member[1], value });
    rest = rest.slice(member[0].length);
  }
  return members;
}

function readScalar(text: string): Value | undefined {
  if (text.startsWith('"')) return text.slice(1, -1);
  if (text.startsWith("'")) return text.slice(1, -1).replaceAll("''", "'");
  if (!/^\d|^(?:null|true|false)$/i.test(text)) return text;
  return /^(?:0|[1-9]\d{0,14})$/.test(text) ? Number(text) : WORDS.get(text);
}
