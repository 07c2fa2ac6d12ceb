import { leavesProject } from '../compile/project-path.js';
import { type Place, type Result, wholeFile } from '../diagnostics/diagnostic.js';
import { FILE_BYTES } from '../diagnostics/limits.js';
import type { Planned } from '../emit/output.js';
import { type CodeReader, loadCodeReader } from '../source/exports.js';
import type { Files } from '../source/language.js';
import type { Snapshot } from './snapshot.js';
import { isFailure } from './stores/store.js';

export interface SourceFiles extends Files {
  /** `at` is where the file was named. */
  read(file: string, at?: () => Place): Result<string> | undefined;
}

/**
 * The files that regions and `matches` name. A generated module is read as it is about to be written, so that one
 * run settles everything.
 */
export function sourceFiles(snapshot: Snapshot, planned: Planned = () => undefined): SourceFiles {
  return {
    once: snapshot.memory.once,
    read(file, at = () => wholeFile(file)) {
      const text = planned(file)?.text;
      if (text !== undefined) return { value: text };
      const read = snapshot.read(file, FILE_BYTES, at);
      return read && ('value' in read ? { value: read.value.text } : read);
    },
    has: (file) => planned(file) !== undefined || snapshot.resolve(file).type === 'file',
    list(folder) {
      const { type, real } = snapshot.resolve(folder);
      const listing = type === 'folder' && !leavesProject(real) ? snapshot.list(real) : undefined;
      return listing && !isFailure(listing) ? [...listing.keys()] : [];
    },
    preload: (files) => snapshot.preload(files),
  };
}

/** `paths` are the files that will be asked for, which decide the parsers that are loaded. */
export async function openCode(files: SourceFiles, paths: readonly string[]): Promise<CodeReader> {
  files.preload(paths);
  const reader = await loadCodeReader(files, paths);
  return {
    ...reader,
    find(address, at) {
      // Reading it here first puts a refusal of the path at the declaration, where it can be corrected.
      const text = files.read(address.file, at);
      return text && 'findings' in text ? text : reader.find(address, at);
    },
  };
}
