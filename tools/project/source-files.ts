import { projectPath } from '../compile/project-path.js';
import type { Place, Result } from '../diagnostics/diagnostic.js';
import { FILE_BYTES } from '../diagnostics/limits.js';
import type { Output } from '../emit/output.js';
import type { FindExport } from '../source/exports.js';
import type { Workspace } from './load.js';

export type ReadText = (file: string, at?: () => Place) => Result<string> | undefined;

/**
 * Reads the files that regions and `matches` name. A generated module is read as it is about to be written, so
 * that one run settles everything.
 */
export function textReader(
  { snapshot }: Workspace,
  named: readonly string[],
  code: readonly Output[],
): ReadText {
  const planned = new Map(code.map(({ path, text }) => [path, text]));
  snapshot.preload(named.map((source) => projectPath(source.replace(/#[^#/]+$/, ''))));
  return (file, at) => {
    const text = planned.get(file);
    if (text !== undefined) return { value: text };
    const read = snapshot.read(file, FILE_BYTES, at);
    return read && ('value' in read ? { value: read.value.text } : read);
  };
}

/** The TypeScript parser is large, so it is loaded only if some source names an export. */
export async function lazyExportFinder(named: readonly string[], readText: ReadText): Promise<FindExport> {
  const module = named.some((source) => source.includes('#'))
    ? await import('../source/exports.js')
    : undefined;
  const find = module?.exportFinder(readText);
  return (file, name, at) => {
    if (!find) throw new Error(`${file}#${name} was not among the named sources`);
    // Reading it here first puts a refusal of the path at the declaration, where it can be corrected.
    const text = readText(file, at);
    return text && 'findings' in text ? text : find(file, name, at);
  };
}
