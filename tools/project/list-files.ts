import { posix } from 'node:path';
import type { Snapshot } from './snapshot.js';
import { isFailure } from './stores/store.js';

/**
 * The regular files beneath a folder that git does not ignore, folder by folder in the order of their names.
 * Symbolic links and `node_modules` are left out.
 */
export function listFiles(snapshot: Snapshot, folder = '.'): string[] {
  const listing = snapshot.list(folder);
  if (isFailure(listing)) return [];
  return [...listing].flatMap(([name, type]) => {
    const path = posix.join(folder, name);
    if (name === '.git' || name === 'node_modules' || snapshot.isIgnored(path)) return [];
    if (type === 'folder') return listFiles(snapshot, path);
    return type === 'file' ? [path] : [];
  });
}
