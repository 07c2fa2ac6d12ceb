import { basename, dirname, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { disk } from '../project/stores/disk.js';
import { isFailure } from '../project/stores/store.js';

/** Both paths are absolute. A folder is within itself. */
export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** Undefined for what is no file on this machine, such as a buffer with no name yet, or one side of a diff. */
export function pathOf(uri: string): string | undefined {
  try {
    return fileURLToPath(uri);
  } catch {
    return undefined;
  }
}

/** The path with its symbolic links resolved, as far as it exists. */
export function realPathOf(path: string): string {
  const real = disk.follow(path);
  if (!isFailure(real)) return real;
  return dirname(path) === path ? path : join(realPathOf(dirname(path)), basename(path));
}
