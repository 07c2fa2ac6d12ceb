import { posix } from 'node:path';
import { once } from '../../tools/data/memory.js';
import { wholeFile } from '../../tools/diagnostics/diagnostic.js';
import { addressOf, loadCodeReader } from '../../tools/source/exports.js';

/** A reader of code that is held in memory, by path. */
export function readerOf(files) {
  const paths = Object.keys(files);
  const below = (folder) =>
    paths.map((path) => posix.relative(folder, path).split('/')[0]).filter((name) => name !== '..');
  const project = {
    read: (file) => (file in files ? { value: files[file] } : undefined),
    has: (file) => file in files,
    list: (folder) => [...new Set(below(folder))].filter(Boolean),
    preload: () => undefined,
    once,
  };
  return loadCodeReader(project, paths);
}

export async function readSource(source, files) {
  const found = (await readerOf(files)).find(addressOf(source), () => wholeFile('a.md'));
  return 'findings' in found ? found : found.value.read();
}
