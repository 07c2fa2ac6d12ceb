const QUIET_MILLISECONDS = 1000;
const REDRAW_MILLISECONDS = 100;

export interface Progress {
  update(done: number, total: number): void;
  clear(): void;
}

/** One line on a terminal, and only once a run is slow enough for someone to wonder. */
export function progressOn(
  stream: () => Pick<NodeJS.WriteStream, 'isTTY' | 'write'>,
  elapsed: () => number,
): Progress {
  let due = QUIET_MILLISECONDS;
  return {
    update(done, total) {
      if (elapsed() < due || !stream().isTTY) return;
      due = elapsed() + REDRAW_MILLISECONDS;
      stream().write(`\rReading files: ${done} of ${total}`);
    },
    clear() {
      if (due > QUIET_MILLISECONDS) stream().write('\r\u001b[K');
    },
  };
}
