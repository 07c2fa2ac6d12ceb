import { setFlagsFromString } from 'node:v8';

const WORTHWHILE_CHARACTERS = 200_000;

/**
 * V8's optimising compiler takes a third of the CPU time of a run that parses little, which then ends before the
 * faster code can repay it. So it waits until there is enough text to parse, and even then inlining does not pay.
 * Returns the function to call before each parse.
 */
export function deferOptimiser(): (characters: number) => void {
  let total = 0;
  setFlagsFromString('--no-opt --no-turbo-inlining');
  return (characters) => {
    if (total < WORTHWHILE_CHARACTERS && total + characters >= WORTHWHILE_CHARACTERS)
      setFlagsFromString('--opt');
    total += characters;
  };
}
