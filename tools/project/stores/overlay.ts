import { basename, dirname } from 'node:path';
import { type EntryType, isFailure, MISSING, type Store } from './store.js';

/**
 * The same store, with these contents in place of what it holds. The paths are absolute, with no symbolic link in
 * them. A file that the store lacks is added, with the folders that lead to it.
 */
export function overlay(store: Store, files: ReadonlyMap<string, string | Buffer>): Store {
  const additions = entriesLeadingTo(files.keys());
  return {
    ...store,
    list(folder) {
      const listing = store.list(folder);
      const wanted = additions.get(folder);
      if (!wanted || (isFailure(listing) && listing.failure !== MISSING.failure)) return listing;
      const present = isFailure(listing) ? [] : listing;
      const names = new Set(present.map(([name]) => name));
      const added = [...wanted].filter(([name]) => !names.has(name));
      return added.length > 0 ? [...present, ...added] : listing;
    },
    read(file, limit) {
      const content = files.get(file);
      if (content === undefined) return store.read(file, limit);
      const bytes = typeof content === 'string' ? Buffer.from(content) : content;
      return bytes.length > limit ? { failure: 'EFBIG' } : bytes;
    },
    identify: (file) => (files.has(file) ? undefined : store.identify?.(file)),
  };
}

/** For each folder above these files, the entries that it must have. */
function entriesLeadingTo(files: Iterable<string>): Map<string, Map<string, EntryType>> {
  const folders = new Map<string, Map<string, EntryType>>();
  for (const file of files) {
    for (let path = file; dirname(path) !== path; path = dirname(path)) {
      const entries = folders.get(dirname(path)) ?? new Map<string, EntryType>();
      folders.set(dirname(path), entries.set(basename(path), path === file ? 'file' : 'folder'));
    }
  }
  return folders;
}
