import { disk } from './disk.js';
import type { Store } from './store.js';

export async function openStore(cwd: string, isStaged: boolean): Promise<Store> {
  return isStaged ? (await import('./git-index.js')).openIndex(cwd) : disk;
}
