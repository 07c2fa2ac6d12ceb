/** A stretch of numbers, with at most one end on each side. `min` and `max` belong to it; `above` and `below` do not. */
export type Interval = {
  readonly min?: number;
  readonly above?: number;
  readonly max?: number;
  readonly below?: number;
};

export const SAFE_INTEGERS: Interval = { min: Number.MIN_SAFE_INTEGER, max: Number.MAX_SAFE_INTEGER };

export function contains({ min, above, max, below }: Interval, value: number): boolean {
  return (
    value >= (min ?? -Infinity) &&
    value > (above ?? -Infinity) &&
    value <= (max ?? Infinity) &&
    value < (below ?? Infinity)
  );
}

export function endsOf({ min, above, max, below }: Interval): number[] {
  return [min, above, max, below].filter((end) => end !== undefined);
}

export function intersect(...intervals: readonly (Interval | undefined)[]): Interval {
  const ends = (side: keyof Interval): number[] => intervals.flatMap((interval) => interval?.[side] ?? []);
  const [min, above] = [Math.max(...ends('min')), Math.max(...ends('above'))];
  const [max, below] = [Math.min(...ends('max')), Math.min(...ends('below'))];
  return {
    ...(min > above ? { min } : Number.isFinite(above) && { above }),
    ...(max < below ? { max } : Number.isFinite(below) && { below }),
  };
}

/**
 * Numbers that stand for all others: each end, and a whole number and a fraction from each stretch between and
 * beyond them. No interval with these ends can tell a number from the one that stands for it. Those that make the
 * best examples come first.
 */
export function samplesAround(ends: readonly number[]): number[] {
  const sorted = [...new Set([0, ...ends])].sort((left, right) => left - right);
  const lowest = Math.ceil(sorted[0] ?? 0) - 1;
  const samples = sorted.flatMap((end, index) => {
    const whole = Math.floor(end) + 1;
    const next = sorted[index + 1] ?? Infinity;
    const fraction = Number(((end + Math.min(whole, next)) / 2).toPrecision(15));
    return [end, ...(whole < next ? [whole] : []), fraction];
  });
  const rankOf = (value: number): number =>
    value < 0 ? 3 : !Number.isInteger(value) ? 2 : value === 0 ? 1 : 0;
  return [...new Set([...samples, lowest, lowest - 0.5])].sort((left, right) => rankOf(left) - rankOf(right));
}

export function isVoid(interval: Interval): boolean {
  return !samplesAround(endsOf(interval)).some((value) => contains(interval, value));
}

/** In a form that `readRange` reads back. */
export function describeInterval({ min, above, max, below }: Interval): string {
  if (min !== undefined && max !== undefined) return `${min} to ${max}`;
  const ends = [
    ['≥', min],
    ['>', above],
    ['≤', max],
    ['<', below],
  ] as const;
  return ends.flatMap(([sign, end]) => (end === undefined ? [] : `${sign} ${end}`)).join(' and ');
}
