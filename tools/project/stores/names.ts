import { lstatSync, realpathSync } from 'node:fs';
import { join } from 'node:path';

// macOS takes `é` and `e` with a combining accent for one name, and may list either. Git stores the composed one, which
// is thus the name in the index and in every other clone. Where the two are different files, neither is changed.

/** The name of an entry as git spells it. `isListed` tells whether the folder has an entry of exactly some name. */
export function composedName(folder: string, name: string, isListed: (name: string) => boolean): string {
  const composed = name.normalize();
  return composed !== name && !isListed(composed) && exists(join(folder, composed)) ? composed : name;
}

/** Only the system's own call expands a short name on Windows, such as `RUNNER~1`, as git does. */
export function realPath(path: string): string {
  const real = realpathSync.native(path);
  const composed = real.normalize();
  return composed !== real && exists(composed) && realpathSync.native(composed) === real ? composed : real;
}

function exists(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}
