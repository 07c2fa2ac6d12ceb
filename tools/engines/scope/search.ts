import { advance, casesOf, isAccepting, type Position, type Reader, SLASH, startOf } from './automaton.js';

/** A few patterns, such as `*a????????????`, have too many combinations to search. */
export const UNDECIDED = Symbol('undecided');
const MOST_STEPS = 20_000;

const DOT = 46;
/** Tried first, so that a wildcard in a witness reads as `x`. */
const FILLERS = [120, 121, 122, 48];

/** How the last name of a path stands. Only `whole` may end a path or come before a slash. */
type Name = 'empty' | 'dot' | 'dots' | 'whole';

interface Step {
  readonly path: string;
  readonly name: Name;
  readonly positions: readonly Position[];
}

/** The shortest path that every reader of `all` accepts and no reader of `none` does. */
export function findPath(
  all: readonly Reader[],
  none: readonly Reader[],
): string | undefined | typeof UNDECIDED {
  const readers = [...all, ...none];
  const steps: Step[] = [{ path: '', name: 'empty', positions: readers.map(startOf) }];
  const seen = new Set<string>();
  const isWanted = ({ name, positions }: Step): boolean =>
    name === 'whole' &&
    readers.every((reader, index) => isAccepting(reader, positions[index] ?? []) === index < all.length);
  for (const step of steps) {
    if (isWanted(step)) return step.path;
    if (steps.length > MOST_STEPS) return UNDECIDED;
    for (const next of stepsAfter(step, readers, all.length)) {
      const key = `${next.name} ${next.positions.join(';')}`;
      if (!seen.has(key)) steps.push(next);
      seen.add(key);
    }
  }
  return undefined;
}

function* stepsAfter(step: Step, readers: readonly Reader[], required: number): Generator<Step> {
  for (const point of onlyCharacter(step, readers, required) ?? charactersToTry(step, readers)) {
    const name = nameAfter(step.name, point);
    if (name === undefined) continue;
    const positions: Position[] = [];
    const isAlive = readers.every((reader, index) => {
      const position = advance(reader, step.positions[index] ?? [], point);
      positions.push(position);
      return position.length > 0 || index >= required;
    });
    if (isAlive) yield { path: step.path + String.fromCodePoint(point), name, positions };
  }
}

function nameAfter(name: Name, point: number): Name | undefined {
  if (point === SLASH) return name === 'whole' ? 'empty' : undefined;
  if (point !== DOT) return 'whole';
  return name === 'empty' ? 'dot' : name === 'dot' ? 'dots' : 'whole';
}

/** Most of a pattern is fixed text, where a reader that must accept leaves no choice. */
function onlyCharacter(
  { positions }: Step,
  readers: readonly Reader[],
  required: number,
): number[] | undefined {
  for (const [index, { automaton, ignoresCase }] of readers.slice(0, required).entries()) {
    const moves = (positions[index] ?? []).flatMap((state) => automaton[state]?.moves ?? []);
    const set = moves[0]?.set;
    const range = set?.ranges[0];
    if (moves.length === 0) return [];
    if (ignoresCase || moves.length > 1 || !range || set.isNegated || set.ranges.length > 1) continue;
    if (range[0] === range[1]) return [range[0]].filter(isPrintable);
  }
  return undefined;
}

function isPrintable(point: number): boolean {
  return point >= 32 && point <= 0x10ffff;
}

/** One character from each group that the readers can tell apart at this step. */
function charactersToTry({ positions }: Step, readers: readonly Reader[]): Set<number> {
  const ranges = readers.flatMap(({ automaton }, index) =>
    (positions[index] ?? []).flatMap(
      (state) => automaton[state]?.moves.flatMap(({ set }) => set.ranges) ?? [],
    ),
  );
  const ends = ranges.flat();
  const spellings = ends.flatMap(casesOf);
  const filler = FILLERS.find((point) => !spellings.includes(point));
  const isSimple = filler !== undefined && ranges.every(([first, last]) => first === last);
  const beside = isSimple ? [] : [...FILLERS, ...spellings].flatMap((point) => [point, point + 1, point - 1]);
  const points = [filler ?? SLASH, ...ends, ...spellings, SLASH, ...beside];
  return new Set(points.filter(isPrintable));
}
