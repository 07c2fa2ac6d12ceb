import { type Area, readingsOf } from './area.js';

/**
 * A quick test that is never wrong when it says yes: the spelling of the glob `outer` shows that it holds all of `inner`.
 * `others` are all the areas that `inner` is compared with.
 */
export function isSpeltWithin(inner: Area, outer: Area, others: readonly Area[]): boolean {
  if (
    outer.kind !== 'glob' ||
    outer.pattern.includes('[') ||
    (inner.kind !== 'glob' && inner.kind !== 'plain')
  )
    return false;
  const names = namesOf(outer.pattern);
  return [...new Set([...readingsOf(inner, []), ...readingsOf(inner, others)])].every((reading) =>
    matches(names, namesOf(reading), '**', holdsName),
  );
}

/** A last `**` is any folders and then any name. Brackets match one character, or their own several. */
function namesOf(pattern: string): string[] {
  return pattern
    .replace(/\[[!^]?[^\]/]+\]/g, '?*')
    .replace(/(?<=^|\/)\*\*$/, '**/*')
    .split('/');
}

function holdsName(outer: string, inner: string): boolean {
  if (inner === '**') return false;
  return (
    outer === inner ||
    matches([...outer], [...inner], '*', (one, other) => other !== '*' && (one === '?' || one === other))
  );
}

/** Whether the parts of `pattern` hold those of `parts` in turn, where `any` holds any run of them. */
function matches(
  pattern: readonly string[],
  parts: readonly string[],
  any: string,
  holds: (outer: string, inner: string) => boolean,
): boolean {
  let [at, position, lastAny, resumeAt] = [0, 0, -1, 0];
  while (position < parts.length) {
    const expected = pattern[at];
    if (expected === any) [lastAny, resumeAt, at] = [at, position + 1, at + 1];
    else if (expected !== undefined && holds(expected, parts[position] ?? ''))
      [at, position] = [at + 1, position + 1];
    else if (lastAny >= 0) [at, position, resumeAt] = [lastAny + 1, resumeAt, resumeAt + 1];
    else return false;
  }
  return pattern.slice(at).every((rest) => rest === any);
}
