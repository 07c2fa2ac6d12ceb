import { statSync } from 'node:fs';
import { attempt, isFailure } from '../stores/store.js';

/** Longer than a tick of any clock that gives a file times in fractions of a second. */
const SETTLED_MILLISECONDS = 100;

/**
 * What the system says of a file, which is the same later only if its content is. A program can restore a file's
 * size and date, but not the time of its last change. Git trusts the same facts. Take it before reading the file.
 *
 * Undefined where a change could go unseen: on a disk that keeps whole seconds, and just after another change.
 */
export function stampOf(file: string): string | undefined {
  const stats = attempt(() => statSync(file));
  if (isFailure(stats)) return undefined;
  const { ino, size, mtimeMs, ctimeMs } = stats;
  const isExact = mtimeMs % 1000 !== 0 && ctimeMs % 1000 !== 0;
  if (!isExact || Date.now() - ctimeMs < SETTLED_MILLISECONDS) return undefined;
  return `${ino} ${size} ${Math.round(mtimeMs)} ${Math.round(ctimeMs)}`;
}
