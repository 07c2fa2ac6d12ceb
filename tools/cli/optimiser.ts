import { setFlagsFromString } from 'node:v8';

const WORTHWHILE_CHARACTERS = 200_000;

/**
 * V8's optimising compiler takes a third of the CPU time of a run that parses little, which then ends before the
 * faster code can repay it. So it waits until there is enough text to parse, and even then inlining does not pay;
 * nor do helper threads for so small a heap. Returns the function to call before each parse.
 */
export function deferOptimiser(): (characters: number) => void {
  let total: number | undefined;
  return (characters) => {
    // No sooner, since Node's own modules load without their bytecode once a flag has changed.
    if (total === undefined) setFlagsFromString('--no-opt --no-turbo-inlining --no-parallel-scavenge');
    total ??= 0;
    if (total < WORTHWHILE_CHARACTERS && total + characters >= WORTHWHILE_CHARACTERS)
      setFlagsFromString('--opt');
    total += characters;
  };
}

/** V8 accepts bytecode only under the flags that it was made with. */
export function restoreOptimiser(): void {
  setFlagsFromString('--opt --turbo-inlining --parallel-scavenge');
}
