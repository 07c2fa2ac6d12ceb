import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import { ENGINES } from '../engines/registry.js';
import { licenceNotices } from './notices.js';

const BUILD_PLACEHOLDER = 'NORMARK_BUILD_HASH';
const PROGRAM = resolve('dist/program.cjs');

/** A `.precomputed.ts` module is run now, and is bundled as the JSON that its `compute` returns. */
const precomputed: Plugin = {
  name: 'precomputed',
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.precomputed\.ts$/ }, async ({ path }) => {
      const { compute }: { compute(): unknown } = await import(pathToFileURL(path).href);
      return {
        contents: `export const compute = () => JSON.parse(${JSON.stringify(JSON.stringify(compute()))});`,
      };
    }),
};

/**
 * satteri's JavaScript is bundled, since loading its sixty modules costs more than a start of Node. Its binary cannot
 * be, so the file that picks the binary is told where the installed package is. The version is pinned to match.
 */
const nativeParser: Plugin = {
  name: 'native parser',
  setup: ({ onLoad }) =>
    onLoad({ filter: /[\\/]satteri[\\/]index\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8')
        .replace(
          'createRequire(import.meta.url)',
          "createRequire(createRequire(import.meta.url).resolve('satteri'))",
        )
        .replace(/^const __dirname = .*$/m, ''),
    })),
};

const shared = {
  bundle: true,
  minify: true,
  write: false,
  metafile: true,
  platform: 'node',
  target: 'node20.19',
  // jsonc-parser's `main` is a UMD file, whose imports a bundler cannot follow.
  mainFields: ['module', 'main'],
  define: {
    NORMARK_BUILD: JSON.stringify(BUILD_PLACEHOLDER),
    NORMARK_ENGINES: JSON.stringify(ENGINES.map(({ name }) => name)),
  },
  plugins: [precomputed, nativeParser],
} as const satisfies BuildOptions;

const launcher: Plugin = {
  name: 'launcher',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\.\/program\.js$/ }, () => ({ path: resolve('tools/cli/launch.ts') })),
};

/** The language server is a bundle of its own, so that no other command has to load it. */
const editorApart: Plugin = {
  name: 'editor apart',
  setup: ({ onResolve }) =>
    onResolve({ filter: /\/editor\/server\.js$/ }, () => ({ path: './editor.cjs', external: true })),
};

/**
 * Node loads ASCII without decoding it, and keeps it at one byte a character. esbuild has escaped the rest, but for
 * regular expressions and the raw templates that we build them from, in which an escape means the same.
 */
function inAscii(code: string): string {
  return code.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

const results = await Promise.all([
  // CommonJS starts faster than a module, and this file is all that a warm `check` loads.
  build({
    ...shared,
    entryPoints: ['tools/cli/main.ts'],
    format: 'cjs',
    plugins: [launcher],
    outfile: 'dist/normark.cjs',
  }),
  build({
    ...shared,
    entryPoints: ['tools/cli/program.ts'],
    format: 'cjs',
    define: { ...shared.define, 'import.meta.url': '__filename' },
    // `launch.ts` runs it as a script. To wrap it there would copy all of it at every start.
    banner: { js: '(function (module, require, __filename) {' },
    footer: { js: '})' },
    // A script has `require`, but no `import()`.
    supported: { 'dynamic-import': false },
    plugins: [...shared.plugins, editorApart],
    outfile: PROGRAM,
  }),
  build({
    ...shared,
    entryPoints: ['tools/editor/server.ts'],
    format: 'cjs',
    define: { ...shared.define, 'import.meta.url': '__filename' },
    outfile: 'dist/editor.cjs',
  }),
  build({
    ...shared,
    entryPoints: ['tools/index.ts'],
    format: 'esm',
    splitting: true,
    outdir: 'dist',
    banner: {
      js: "import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);",
    },
  }),
]);

const files = results.flatMap(({ outputFiles }) => outputFiles);
const hash = files
  .reduce((sum, { contents }) => sum.update(contents), createHash('sha256'))
  .digest('hex')
  .slice(0, 24);
rmSync('dist', { recursive: true, force: true });
mkdirSync('dist');
for (const { path, text } of files) {
  writeFileSync(path, (path === PROGRAM ? inAscii(text) : text).replaceAll(BUILD_PLACEHOLDER, hash), {
    mode: text.startsWith('#!') ? 0o755 : 0o644,
  });
}
writeFileSync(
  'dist/THIRD-PARTY-LICENSES.txt',
  licenceNotices(results.flatMap(({ metafile }) => Object.keys(metafile.inputs))),
);
execFileSync(
  process.execPath,
  ['node_modules/typescript/bin/tsc', '--project', 'tools/build/tsconfig.types.json'],
  { stdio: 'inherit' },
);
