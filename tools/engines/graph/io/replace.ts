import { finding, wholeFile } from '../../../diagnostics/diagnostic.js';
import { MEGABYTE } from '../../../diagnostics/limits.js';
import type { Edit } from '../../../emit/splice.js';
import { bytesOf, type Rewritten, tryRewrite } from '../../../project/rewrite-file.js';
import type { TextFile } from '../../../project/text-file.js';

export interface Target {
  readonly path: string;
  /** As diagnostics name it. */
  readonly name: string;
  /** As it was read, or nothing if it did not exist. */
  readonly file: TextFile | undefined;
  /** The most bytes that could be read again. */
  readonly limit: number;
}

export async function replaceIfUnchanged(
  { path, name, file, limit }: Target,
  edits: readonly Edit[],
): Promise<Rewritten> {
  const bytes = bytesOf(file, edits);
  if (bytes.after.length <= limit) return tryRewrite({ path, name, ...bytes });
  const message = `${name} would be over ${limit / MEGABYTE} MB`;
  return finding('limit-exceeded', wholeFile(name), message, 'go on in a new graph and log.');
}
