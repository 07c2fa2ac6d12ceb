import { openIndex } from './git-index.js';
import type { Store } from './store.js';
import { openWorkTree } from './work-tree.js';

export async function openStore(cwd: string, isStaged: boolean): Promise<Store> {
  return isStaged ? openIndex(cwd) : openWorkTree();
}
