import type { MatchOptions } from '../../compile/matches.js';
import { foldName } from '../../compile/names.js';
import { groupBy } from '../../data/group.js';

interface Named {
  readonly name: string;
}

export interface NamePair<Documented, Coded> {
  readonly documented: Documented;
  readonly coded: Coded;
  /** A wildcard stands for several names, so its row says nothing exact of any one. */
  readonly how: 'exact' | 'respelt' | 'wildcard';
}

export interface NamePairing<Documented, Coded> {
  readonly pairs: readonly NamePair<Documented, Coded>[];
  readonly onlyDocumented: readonly Documented[];
  readonly onlyCoded: readonly Coded[];
}

const PLACEHOLDER = /\*|<[^<>]+>|\{[^{}]+\}|\[[^[\]]+\]|…|\.\.\./g;
const REMARK = /\s*[(（].*|(?<![,|/\s])\s+[-–—[].*|:\s.*|\s*=.*|\s+<.*/s;
const MARKS = /^[^\p{L}\p{N}]+|[^\p{L}\p{N}+#]+$/gu;

/** Equal for `On hold`, `ON_HOLD`, `--on-hold` and `on.hold`. */
export function looseName(name: string): string {
  return foldName(name).replace(/[.:/'"]|\[\]/g, '') || name;
}

/** The names in a cell that may have more in it: `a` for `a (deprecated)`, and both for `a, b`. */
export function namesWithin(text: string): string[] {
  const [line = ''] = text.split('\n');
  const parts = line.replace(REMARK, '').split(/\s*[,|]\s*|\s+(?:\/|or)\s+/);
  return parts.map((part) => part.replace(MARKS, '')).filter((part) => part !== '');
}

/** The steps that all of these paths start with: `mail` for `mail.host` and `mail.tls.key`. Empty if there are none. */
export function commonSteps(paths: readonly string[]): string[] {
  const split = paths.map((path) => path.replaceAll('[]', '').split('.'));
  const [first = []] = split;
  const differsAt = first.findIndex((step, index) => split.some((steps) => steps[index] !== step));
  return split.length < 2 ? [] : first.slice(0, differsAt < 0 ? first.length : differsAt);
}

function patternOf(pieces: readonly string[]): RegExp {
  return new RegExp(
    `^${pieces.map((piece) => piece.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('.*')}$`,
    's',
  );
}

/** In `ignore`, a `*` stands for any text. */
export function ignoreTest({ ignore = [], names }: MatchOptions): (name: string) => boolean {
  const spell = names === 'loose' ? looseName : (name: string): string => name;
  const patterns = ignore.map((pattern) => patternOf(spell(pattern).split('*')));
  return (name) => patterns.some((pattern) => pattern.test(spell(name)));
}

/** Pairs equal names first, and then other spellings. If `isLoose`, a name may also have a remark or a wildcard. */
export function pairNames<Documented extends Named, Coded extends Named>(
  documented: readonly Documented[],
  coded: readonly Coded[],
  isLoose: boolean,
): NamePairing<Documented, Coded> {
  const exact = groupBy(coded, ({ name }) => name);
  const written = new Set(documented.map(({ name }) => name));
  const loose = groupBy(
    coded.filter(({ name }) => !written.has(name)),
    ({ name }) => looseName(name),
  );
  const anyLoose = groupBy(coded, ({ name }) => looseName(name));
  const pairsOf = (one: Documented): NamePair<Documented, Coded>[] => {
    const as = (how: NamePair<Documented, Coded>['how'], found: readonly Coded[] = []) =>
      found.map((other) => ({ documented: one, coded: other, how }));
    if (exact.has(one.name)) return as('exact', exact.get(one.name));
    const respelt = loose.get(looseName(one.name)) ?? [];
    if (respelt.length > 0 || !isLoose)
      return as(
        'respelt',
        respelt.filter(({ name }) => name === respelt[0]?.name),
      );
    const within = namesWithin(one.name).flatMap(
      (name) => exact.get(name) ?? anyLoose.get(looseName(name)) ?? [],
    );
    return within.length > 0 && !/[_.-]\*/.test(one.name)
      ? as('respelt', within)
      : as('wildcard', coveredBy(one.name, coded));
  };
  const whole = documented.flatMap(pairsOf);
  const pairs = isLoose ? [...whole, ...pairOpenings(documented, anyLoose, pairedIn(whole))] : whole;
  const paired = pairedIn(pairs);
  const leftOver = isLoose
    ? documented.filter((one) => paired.has(one)).flatMap((one) => leftOverIn(one, anyLoose))
    : [];
  return {
    pairs,
    onlyDocumented: unpaired([...documented, ...leftOver], paired),
    onlyCoded: unpaired(coded, paired),
  };
}

/** The names that the code lacks, in a cell such as `get, head`. A single letter, as in `-v, --verbose`, is a short form. */
function leftOverIn<Documented extends Named>(
  one: Documented,
  byLooseName: ReadonlyMap<string, unknown>,
): Documented[] {
  const names = namesWithin(one.name);
  const isCoded = (name: string): boolean => byLooseName.has(looseName(name));
  if (isCoded(one.name) || !names.some(isCoded) || names.some((name) => /\s/.test(name))) return [];
  return names.filter((name) => name.length > 1 && !isCoded(name)).map((name) => ({ ...one, name }));
}

function pairedIn(pairs: readonly NamePair<Named, Named>[]): Set<Named> {
  return new Set(pairs.flatMap(({ documented, coded }) => [documented, coded]));
}

/** An item may go on after its name, as in "fuzzy finds near misses". It takes only a name that no other item has. */
function pairOpenings<Documented extends Named, Coded extends Named>(
  documented: readonly Documented[],
  byLooseName: ReadonlyMap<string, readonly Coded[]>,
  paired: Set<Named>,
): NamePair<Documented, Coded>[] {
  return documented.flatMap((one) => {
    const words = paired.has(one) ? [] : one.name.split(/\s+/, 5);
    const openings = words
      .slice(1)
      .map((_, index) => byLooseName.get(looseName(words.slice(0, index + 1).join(' '))));
    const found = openings.findLast((group) => group?.every((other) => !paired.has(other))) ?? [];
    for (const other of found) paired.add(other);
    return found.map((coded) => ({ documented: one, coded, how: 'respelt' as const }));
  });
}

/** The names that `AWS_*` or `cache.<name>.size` stands for. */
function coveredBy<Coded extends Named>(text: string, coded: readonly Coded[]): Coded[] {
  const pieces = text
    .replace(/\s*\(.*/s, '')
    .split(PLACEHOLDER)
    .map((piece) => looseName(`x${piece}`).slice(1));
  if (pieces.length < 2 || pieces.length > 4 || pieces.join('').length < 2) return [];
  const pattern = patternOf(pieces);
  return coded.filter(({ name }) => pattern.test(looseName(name)));
}

function unpaired<Item extends Named>(items: readonly Item[], paired: ReadonlySet<Named>): Item[] {
  const seen = new Set<string>();
  return items.filter((item) => !paired.has(item) && !seen.has(item.name) && seen.add(item.name));
}
