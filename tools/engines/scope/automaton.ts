/** Code points, both ends included. */
export type CharacterRange = readonly [first: number, last: number];

export interface CharacterSet {
  readonly ranges: readonly CharacterRange[];
  readonly isNegated: boolean;
}

export type Token =
  | { readonly kind: 'text'; readonly text: string }
  /** `*`, `?`, `**` before a slash, and `**` at the end. */
  | { readonly kind: 'star' | 'one' | 'folders' | 'rest' }
  /** `[a-c]`, which also matches the five characters that spell it. */
  | { readonly kind: 'class'; readonly set: CharacterSet; readonly text: string };

interface State {
  readonly moves: { readonly set: CharacterSet; readonly to: number }[];
  /** States that are reached without reading anything. They are always later ones. */
  readonly skips: number[];
}

/** Starts in its first state and accepts in its last. */
export type Automaton = readonly State[];

export const SLASH = 47;
const only = (point: number): CharacterSet => ({ ranges: [[point, point]], isNegated: false });
const IN_NAME: CharacterSet = { ranges: [[SLASH, SLASH]], isNegated: true };
const ANYTHING: CharacterSet = { ranges: [], isNegated: true };

export function automatonOf(tokens: readonly Token[]): Automaton {
  const states: State[] = [{ moves: [], skips: [] }];
  const link = (from: number, set: CharacterSet, to: number) => states[from]?.moves.push({ set, to });
  const open = (): number => states.push({ moves: [], skips: [] }) - 1;
  const read = (set: CharacterSet) => link(states.length - 1, set, open());
  const skip = (from: number) => states[from]?.skips.push(open());
  const spell = (text: string): void => {
    for (const character of text) read(only(character.codePointAt(0) ?? 0));
  };
  for (const token of tokens) {
    const start = states.length - 1;
    switch (token.kind) {
      case 'text':
        spell(token.text);
        break;
      case 'class':
        spell(token.text);
        link(start, token.set, states.length - 1);
        break;
      case 'one':
        read(IN_NAME);
        break;
      case 'star':
        link(start, IN_NAME, start);
        skip(start);
        break;
      case 'folders':
        read(IN_NAME);
        link(start + 1, IN_NAME, start + 1);
        link(start + 1, only(SLASH), start);
        skip(start);
        break;
      case 'rest':
        read(ANYTHING);
        link(start + 1, ANYTHING, start + 1);
    }
  }
  return states;
}

/** One automaton, as a search or a match reads it. */
export interface Reader {
  readonly automaton: Automaton;
  readonly ignoresCase: boolean;
}

/** The states that a reader can be in, in rising order. */
export type Position = readonly number[];

export function startOf({ automaton }: Reader): Position {
  return closure(automaton, new Set([0]));
}

export function advance({ automaton, ignoresCase }: Reader, position: Position, point: number): Position {
  const spellings = ignoresCase ? casesOf(point) : [point];
  const next = new Set<number>();
  for (const state of position)
    for (const { set, to } of automaton[state]?.moves ?? [])
      if (spellings.some((spelling) => holds(set, spelling))) next.add(to);
  return closure(automaton, next);
}

export function isAccepting({ automaton }: Reader, position: Position): boolean {
  return position.at(-1) === automaton.length - 1;
}

export function accepts(reader: Reader, path: string): boolean {
  let position = startOf(reader);
  for (const character of path) {
    position = advance(reader, position, character.codePointAt(0) ?? 0);
    if (position.length === 0) return false;
  }
  return isAccepting(reader, position);
}

const cases = new Map<number, readonly number[]>();

export function casesOf(point: number): readonly number[] {
  const known = cases.get(point);
  if (known) return known;
  const character = String.fromCodePoint(point);
  const spellings = [character, character.toLowerCase(), character.toUpperCase()]
    .filter((spelling) => spelling.length === character.length)
    .map((spelling) => spelling.codePointAt(0) ?? point);
  cases.set(point, spellings);
  return spellings;
}

function holds({ ranges, isNegated }: CharacterSet, point: number): boolean {
  return ranges.some((range) => range[0] <= point && point <= range[1]) !== isNegated;
}

function closure(automaton: Automaton, states: Set<number>): Position {
  for (const state of states) for (const next of automaton[state]?.skips ?? []) states.add(next);
  return states.size > 1 ? [...states].sort((left, right) => left - right) : [...states];
}
