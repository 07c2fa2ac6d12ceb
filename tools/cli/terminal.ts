import { fstatSync, writeSync } from 'node:fs';

const STANDARD_OUTPUT = 1;

export function isColoured(): boolean {
  // `process.stdout` loads the stream modules, which would be a tenth of a warm run, so pipes and files never touch it.
  return !process.env.NO_COLOR && process.env.TERM !== 'dumb' && isTerminal();
}

function isTerminal(): boolean {
  return fstatSync(STANDARD_OUTPUT).isCharacterDevice() && process.stdout.isTTY === true;
}

/** A reader that has gone, as with `| head`, changes neither the work nor the exit code. */
export function print(output: string | Buffer): void {
  const bytes = typeof output === 'string' ? Buffer.from(output) : output;
  let written = 0;
  try {
    if (!isTerminal()) while (written < bytes.length) written += writeSync(STANDARD_OUTPUT, bytes, written);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') {
      reportUnwritable(error as NodeJS.ErrnoException);
      return;
    }
  }
  // A terminal, or a full pipe that does not block, needs the stream.
  if (written < bytes.length) process.stdout.on('error', reportUnwritable).write(bytes.subarray(written));
}

function reportUnwritable({ code, message }: NodeJS.ErrnoException): void {
  if (code === 'EPIPE' || code === 'ECONNRESET' || code === 'EOF') return;
  process.stderr.write(`normark: the report could not be written: ${message}\n`);
  process.exitCode ||= 1;
}
