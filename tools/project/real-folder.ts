import { finding, wholeFile } from '../diagnostics/diagnostic.js';
import { Refusal } from './refusal.js';
import { disk } from './stores/disk.js';
import { isFailure } from './stores/store.js';

export function realFolder(folder: string): string {
  const real = disk.follow(folder);
  if (!isFailure(real)) return real;
  throw new Refusal([
    finding('usage-invalid', wholeFile(''), `there is no folder ${folder}`, 'correct `cwd`.'),
  ]);
}
