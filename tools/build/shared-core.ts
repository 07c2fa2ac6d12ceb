import { relative, resolve } from 'node:path';
import type { Plugin } from 'esbuild';

/**
 * esbuild makes a chunk for each set of lazy imports that share some code, which cut what every command loads into
 * dozens of files and slowed a small `check` by a fifth. If each lazy import also names `core`, that stays in one.
 */
export function sharedCore(core: string): Plugin {
  return {
    name: 'shared-core',
    setup(build) {
      build.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
        kind === 'dynamic-import'
          ? { path: relative('.', resolve(resolveDir, path)), namespace: 'lazy' }
          : undefined,
      );
      build.onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => ({
        contents: `import ${JSON.stringify(resolve(core))}; export * from ${JSON.stringify(resolve(path))};`,
        resolveDir: '.',
      }));
    },
  };
}
