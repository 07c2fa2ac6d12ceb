import { quote } from '../../diagnostics/wording.js';
import { type Automaton, automatonOf } from './automaton.js';
import { expandBraces, findUnsupported, tokensOf } from './glob.js';

/** One entry of a scope, or one alternative of an entry with braces. */
export interface Area {
  /** The entry as it was written. */
  readonly entry: string;
  /** `vague` is unsupported syntax: its `pattern` then covers all that it could mean. */
  readonly kind: 'domain' | 'plain' | 'glob' | 'vague';
  readonly pattern: string;
  /** The pattern's names, in lower case. */
  readonly names: readonly string[];
  /** For each of the names. */
  readonly ends: readonly NameEnds[];
}

/** The text before a name's first wildcard, and after its last. In a name that has none, both are the whole name. */
interface NameEnds {
  readonly start: string;
  readonly end: string;
  readonly isFixed: boolean;
}

export interface EntryFault {
  readonly message: string;
  readonly help: string;
}

const DOMAIN = /^[a-z][\w-]+: ?(?=[^\s/\\])/i;
/** Names and stars with single slashes between them. Most entries are such, and can have none of the faults. */
const ORDINARY = /^(?!.*\.\.)[\w.*@-]+(?:\/[\w.*@-]+)*\/?$/;
const UNTIDY = /\\|(?:^|\/)\.?(?:\/|$)|\*\*\/\*\*/;
const LONGEST_ENTRY = 1000;
export const WILDCARD = /[*?[]/;

const FAULTS: readonly (readonly [RegExp, string, string])[] = [
  [/^$/, 'is empty', 'name a path, a glob or a domain.'],
  [
    /^(?:[/\\]|~[/\\]|~$|[a-z]:[/\\]|[a-z]+:\/\/)/i,
    'is not relative to the repository',
    'start it at the top of the repository, as in `src/**`.',
  ],
  [/(?:^|[/\\])\.\.(?:[/\\]|$)/, 'has `..`', 'start it at the top of the repository, as in `src/**`.'],
  [
    /[,;](?:\s|$)|[\n\t]|,.*\/|\/.*,.*\./,
    'looks like several entries',
    'give each path an entry of its own.',
  ],
  [/^(["']).*\1$|`/, 'has quotation marks of its own', 'remove them.'],
  [
    /(?:[*/]|\.[a-z]\w{0,4})\s|\s(?:\(.*\)$|#\s)/i,
    'looks like a path with a remark, or like several entries',
    'give only one path. If a name has that space, write `[ ]` in its place.',
  ],
  [/^[a-z][\w-]+:[^/]*[*?]/i, 'is a domain with a wildcard', 'name each domain in full.'],
];

const MOST_REMEMBERED = 10_000;
const readings = new Map<string, readonly Area[] | EntryFault>();

/** Many items have the same entries, above all among their forbidden zones. */
export function readEntry(entry: string): readonly Area[] | EntryFault {
  if (readings.size > MOST_REMEMBERED) readings.clear();
  const known = readings.get(entry);
  if (known) return known;
  const reading =
    entry.length <= LONGEST_ENTRY && ORDINARY.test(entry) ? [areaOf(entry, entry)] : parseEntry(entry);
  readings.set(entry, reading);
  return reading;
}

function parseEntry(entry: string): readonly Area[] | EntryFault {
  const typed = entry.trim().normalize('NFC');
  if (typed.length > LONGEST_ENTRY)
    return { message: `${quote(entry)} is too long`, help: 'name one path or glob.' };
  const alternatives = expandBraces(typed)?.map((text) => text.trim());
  const fault = FAULTS.find(([pattern]) => alternatives?.some((text) => pattern.test(text)));
  if (fault) return { message: `${quote(entry)} ${fault[1]}`, help: fault[2] };
  if (!alternatives || /\{[^}]*,\s/.test(typed)) return [vague(entry, tidy(typed), tidy(typed).indexOf('{'))];
  return alternatives.map((text) => areaOf(entry, text));
}

function areaOf(entry: string, text: string): Area {
  if (DOMAIN.test(text)) return area(entry, 'domain', text.toLowerCase().replace(': ', ':'));
  const pattern = tidy(text);
  const unsupported = findUnsupported(pattern);
  if (unsupported >= 0) return vague(entry, pattern, unsupported);
  // `app/[id]` is as likely a folder as `app/id` is, so brackets alone leave a path plain.
  return area(entry, /[*?]/.test(pattern) ? 'glob' : 'plain', pattern);
}

function tidy(text: string): string {
  if (!UNTIDY.test(text)) return text;
  // A backslash is a Windows separator, unless a slash shows that the writer knows better.
  const path = text.includes('/') ? text : text.replaceAll('\\', '/');
  const names = path.split('/').filter((name) => name !== '' && name !== '.');
  return [...names, ...(path.endsWith('/') || names.length === 0 ? ['**'] : [])]
    .filter((name, index, all) => name !== '**' || all[index - 1] !== '**')
    .join('/');
}

function vague(entry: string, pattern: string, from: number): Area {
  return area(entry, 'vague', `${/^[^*?[{]*\//.exec(pattern.slice(0, from + 1))?.[0] ?? ''}**`);
}

function area(entry: string, kind: Area['kind'], pattern: string): Area {
  const names = kind === 'domain' ? [`/${pattern}`] : pattern.toLowerCase().split('/');
  return { entry, kind, pattern, names, ends: names.map(endsOf) };
}

function endsOf(name: string): NameEnds {
  if (!WILDCARD.test(name)) return { start: name, end: name, isFixed: true };
  const parts = name.split(/[*?[\]]/);
  return { start: parts[0] ?? '', end: parts.at(-1) ?? '', isFixed: false };
}

const automata = new WeakMap<Area, Map<string, Automaton>>();

export function automatonFor(subject: Area, pattern: string): Automaton {
  const known = automata.get(subject) ?? new Map<string, Automaton>();
  const automaton = known.get(pattern) ?? automatonOf(tokensOf(pattern));
  automata.set(subject, known.set(pattern, automaton));
  return automaton;
}

/** The globs that an area stands for. Whether a plain path is a file or a folder depends on what it is compared with. */
export function readingsOf({ kind, pattern, names }: Area, others: readonly Area[]): string[] {
  if (kind !== 'plain') return [pattern];
  const isSpelledAsFolder = others.some(
    (other) => other.names.length > names.length && names.every((name, index) => other.names[index] === name),
  );
  if (isSpelledAsFolder) return [`${pattern}/**`];
  return /[^/]\.[a-z\d]*[a-z][a-z\d]*$/i.test(pattern) ? [pattern] : [pattern, `${pattern}/**`];
}

/** A path that the area holds, where one can be read off its pattern. */
export function exampleOf({ kind, pattern }: Area): string | undefined {
  if (kind === 'plain') return pattern;
  return /[[\\]/.test(pattern) ? undefined : pattern.replace(/(?<=^|\/)\*\*\//g, '').replace(/\*+|\?/g, 'x');
}

/** A quick test that is never wrong when it says no. */
export function mayMeet(left: Area, right: Area): boolean {
  if (left.kind === 'domain' || right.kind === 'domain') return left.names[0] === right.names[0];
  return (
    agreeFrom('first', left, right) &&
    (left.kind === 'plain' || right.kind === 'plain' || agreeFrom('last', left, right))
  );
}

function agreeFrom(side: 'first' | 'last', left: Area, right: Area): boolean {
  const shorter = Math.min(left.names.length, right.names.length);
  for (let step = 0; step < shorter; step += 1) {
    const one = side === 'first' ? step : left.names.length - 1 - step;
    const other = side === 'first' ? step : right.names.length - 1 - step;
    if (left.names[one] === '**' || right.names[other] === '**') return true;
    if (!mayBeOneName(left.ends[one] as NameEnds, right.ends[other] as NameEnds)) return false;
  }
  return true;
}

function mayBeOneName(one: NameEnds, other: NameEnds): boolean {
  if (one.isFixed && other.isFixed) return one.start === other.start;
  return (
    (one.start.startsWith(other.start) || other.start.startsWith(one.start)) &&
    (one.end.endsWith(other.end) || other.end.endsWith(one.end))
  );
}
