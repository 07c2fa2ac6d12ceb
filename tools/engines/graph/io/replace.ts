import { accessSync, constants, realpathSync, statSync } from 'node:fs';
import { type Finding, finding, wholeFile } from '../../../diagnostics/diagnostic.js';
import { MEGABYTE } from '../../../diagnostics/limits.js';
import { type Edit, spliceStored } from '../../../emit/splice.js';
import { describeFailure, failureOf } from '../../../project/stores/store.js';
import { encode, type TextFile } from '../../../project/text-file.js';
import { compareAndSwap } from './compare-and-swap.js';

export interface Target {
  readonly path: string;
  /** As diagnostics name it. */
  readonly name: string;
  /** As it was read, or nothing if it did not exist. */
  readonly file: TextFile | undefined;
  /** The most bytes that could be read again. */
  readonly limit: number;
}

/** `outrun` means that the file changed after it was read, and is as the other writer left it. */
export type Replacement = 'written' | 'outrun' | Finding;

/** Of several racing calls that read the same content, one writes. A failure leaves the file as it was. */
export async function replaceIfUnchanged(
  { path, name, file, limit }: Target,
  edits: readonly Edit[],
): Promise<Replacement> {
  const { stored = '', encoding = 'utf-8' } = file ?? {};
  const content = encode(spliceStored(stored, edits), encoding);
  if (content.length > limit)
    return finding(
      'limit-exceeded',
      wholeFile(name),
      `${name} would be over ${limit / MEGABYTE} MB`,
      'go on in a new graph and log.',
    );
  const help = 'check that it is an ordinary file, and that it and its folder can be written.';
  try {
    if (file && !statSync(path).isFile()) return notWritten(name, 'it is a device or a pipe', help);
    return await replace(path, file && encode(stored, encoding), content);
  } catch (error) {
    return notWritten(name, describeFailure(failureOf(error)), help);
  }
}

export function notWritten(name: string, reason: string, help: string): Finding {
  return finding('write-failed', wholeFile(name), `${name} was not changed: ${reason}`, help);
}

async function replace(path: string, expected: Buffer | undefined, content: Buffer): Promise<Replacement> {
  // Renaming over a symbolic link would replace the link, and would get round a file's being read-only.
  const file = expected ? realpathSync(path) : path;
  if (expected) accessSync(file, constants.W_OK);
  return (await compareAndSwap(file, expected, content)) ? 'written' : 'outrun';
}
