import { distance } from 'fastest-levenshtein';
import type { Place } from './diagnostic.js';

const LONGEST_QUOTE = 80;
const LONGEST_LIST = 12;

export function quote(text: string): string {
  const line = text.replaceAll('\n', ' ');
  return `\`${line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE)}…` : line}\``;
}

export function quoteAll(names: readonly string[]): string {
  const shown = names.slice(0, LONGEST_LIST).map(quote).join(', ');
  return names.length > LONGEST_LIST ? `${shown} and ${names.length - LONGEST_LIST} more` : shown;
}

/** A name as one word of a command that someone will paste into a shell. */
export function shellWord(text: string): string {
  return /^[\w@./:-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

export function cite({ file, line }: Pick<Place, 'file' | 'line'>): string {
  // A built-in rule is compiled from generated code, which has no lines.
  return line === 0 ? `normark's ${file}` : `${file}:${line}`;
}

/** The candidate that `name` is most likely a misspelling of, if any is close. */
export function nearest(name: string, candidates: Iterable<string>): string | undefined {
  const lettersOf = (text: string): string => [...text.toLowerCase()].sort().join('');
  let allowed = name.length < 4 ? 1 : Math.max(2, Math.floor(name.length / 3));
  let best: string | undefined;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - name.length) > allowed) continue;
    const counted = distance(name.toLowerCase(), candidate.toLowerCase());
    // Swapping two letters is the commonest slip, though it counts as two edits.
    const edits = counted === 2 && lettersOf(name) === lettersOf(candidate) ? 1 : counted;
    if (edits > allowed) continue;
    best = candidate;
    allowed = edits - 1;
  }
  return best;
}

/** Help for a wrong name: the nearest spelling, or else the choices. */
export function suggest(name: string, candidates: readonly string[]): string {
  const closest = nearest(name, candidates);
  if (closest !== undefined) return `did you mean ${quote(closest)}?`;
  return candidates.length === 0 ? 'there is none to choose from.' : `choose from ${quoteAll(candidates)}.`;
}
