// Packs the VS Code extension. The packer is large and seldom needed, so it is fetched here rather than by `npm ci`.
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import product from '../../package.json' with { type: 'json' };
import manifest from '../editor/vscode/manifest.json' with { type: 'json' };
import { licenceNotices } from './notices.js';

const PACKER = '@vscode/vsce@3.9.2';

const { version } = product;
const folder = mkdtempSync(join(tmpdir(), 'normark-extension-'));
try {
  const { metafile } = await build({
    entryPoints: ['tools/editor/vscode/extension.ts'],
    outfile: join(folder, manifest.main),
    external: ['vscode'],
    bundle: true,
    minify: true,
    metafile: true,
    platform: 'node',
    target: 'node22',
  });
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ ...manifest, version }, null, 2));
  writeFileSync(join(folder, 'THIRD-PARTY-LICENSES.txt'), licenceNotices(Object.keys(metafile.inputs)));
  copyFileSync('LICENSE', join(folder, 'LICENSE'));
  const flags = [
    '--no-dependencies',
    '--allow-missing-repository',
    '--out',
    resolve(`normark-${version}.vsix`),
  ];
  execFileSync(
    process.execPath,
    [process.env.npm_execpath ?? '', 'exec', '--yes', '--', PACKER, 'package', ...flags],
    {
      cwd: folder,
      stdio: 'inherit',
    },
  );
} finally {
  rmSync(folder, { recursive: true });
}
