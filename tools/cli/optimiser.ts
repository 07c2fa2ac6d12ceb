import { setFlagsFromString } from 'node:v8';

const WORTHWHILE_CHARACTERS = 200_000;

/** V8 is tuned for long runs. A short one ends before faster code, a larger nursery or a gradual collection repay their cost. */
const FOR_SHORT_RUNS =
  '--no-opt --semi-space-growth-factor=1 --no-incremental-marking --no-parallel-scavenge';
const FOR_LONG_RUNS = '--opt --semi-space-growth-factor=2 --incremental-marking --parallel-scavenge';

/** Takes a run to be short until it has much text to parse. Returns the function to call before each parse. */
export function deferOptimiser(): (characters: number) => void {
  let total: number | undefined;
  return (characters) => {
    // No sooner, since Node's own modules load without their bytecode once a flag has changed.
    if (total === undefined) setFlagsFromString(`${FOR_SHORT_RUNS} --no-turbo-inlining`);
    total ??= 0;
    if (total < WORTHWHILE_CHARACTERS && total + characters >= WORTHWHILE_CHARACTERS)
      setFlagsFromString(FOR_LONG_RUNS);
    total += characters;
  };
}

/** V8 accepts bytecode only under the flags that it was made with. */
export function restoreOptimiser(): void {
  setFlagsFromString(`${FOR_LONG_RUNS} --turbo-inlining`);
}
