import { type CharacterRange, type CharacterSet, SLASH, type Token } from './automaton.js';

const MOST_ALTERNATIVES = 256;
const INNERMOST_BRACES = /\{([^{}]*,[^{}]*)\}/;
const PIECES = /(?<=^|\/)\*\*(?:\/|$)|\*|\?|\[[!^]?[^\]/]+\]|[^*?[]+|\[/gu;
/** Negation, extended globs, sequences, named classes, escapes, and `**` inside a name. */
const UNSUPPORTED = /^!|[?*+@!]\(|\{[^}]*\.\.[^}]*\}|\[\[:|\\|[^/]\*\*|\*\*[^/]/;

/** Nothing if there are too many. */
export function expandBraces(pattern: string): string[] | undefined {
  const done = new Set<string>();
  const pending = [pattern];
  for (const text of pending) {
    const braces = INNERMOST_BRACES.exec(text);
    if (!braces) done.add(text);
    for (const option of braces?.[1]?.split(',') ?? [])
      pending.push(text.replace(INNERMOST_BRACES, () => option));
    if (pending.length > 4 * MOST_ALTERNATIVES || done.size > MOST_ALTERNATIVES) return undefined;
  }
  return [...done];
}

/** Where the first syntax that cannot be read exactly starts, or -1. */
export function findUnsupported(pattern: string): number {
  return pattern.search(UNSUPPORTED);
}

/** For a supported pattern with its braces expanded. */
export function tokensOf(pattern: string): Token[] {
  return Array.from(pattern.matchAll(PIECES), ([piece]): Token => {
    if (piece === '**/') return { kind: 'folders' };
    if (piece === '**') return { kind: 'rest' };
    if (piece === '*') return { kind: 'star' };
    if (piece === '?') return { kind: 'one' };
    return /^\[.+\]$/u.test(piece)
      ? { kind: 'class', set: setOf(piece), text: piece }
      : { kind: 'text', text: piece };
  });
}

function setOf(brackets: string): CharacterSet {
  const isNegated = /^\[[!^]./u.test(brackets.slice(0, -1));
  const ranges = Array.from(
    brackets.slice(isNegated ? 2 : 1, -1).matchAll(/(.)(?:-(.))?/gu),
    ([, first = '', last = first]): CharacterRange => [first.codePointAt(0) ?? 0, last.codePointAt(0) ?? 0],
  );
  return { isNegated, ranges: isNegated ? [...ranges, [SLASH, SLASH]] : ranges.flatMap(withoutSlash) };
}

function withoutSlash([first, last]: CharacterRange): CharacterRange[] {
  const halves: CharacterRange[] = [
    [first, Math.min(last, SLASH - 1)],
    [Math.max(first, SLASH + 1), last],
  ];
  return halves.filter(([from, to]) => from <= to);
}
