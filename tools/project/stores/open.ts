import { openWorkTree } from './checkout.js';
import { openIndex } from './git-index.js';
import type { Store } from './store.js';

export async function openStore(cwd: string, isStaged: boolean): Promise<Store> {
  return isStaged ? openIndex(cwd) : openWorkTree();
}
