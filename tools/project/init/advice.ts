import { join, relative, sep } from 'node:path';
import { outOf } from '../config.js';
import type { Project } from '../load.js';

/** Lines for a file that belongs to the user, and so is never edited for them. */
export interface Advice {
  readonly file: string;
  readonly purpose: string;
  readonly lines: readonly string[];
  /** The file is a script that does not exist yet, and git ignores it until it is executable. */
  readonly isNewScript?: boolean;
}

type Has = (path: string) => boolean;

export function adviceFor({ snapshot, config }: Project): Advice[] {
  const has: Has = (path) => snapshot.resolve(path).type !== 'missing';
  const folders = [
    ...new Set([config.generated, ...Object.keys(config.packs).map((pack) => outOf(config, pack))]),
  ];
  return [
    { purpose: 'check each commit', ...hook(has, snapshot.root) },
    { purpose: 'keep your formatter off the outputs', ...ignore(has, folders) },
  ];
}

/** The ways up to the top of the repository, nearest first: '', '../', and so on. Outside one, only the first. */
function waysUp(has: Has, root: string): string[] {
  const ways = root.split(sep).map((_folder, depth) => '../'.repeat(depth));
  return ways.slice(
    0,
    Math.max(
      0,
      ways.findIndex((up) => has(`${up}.git`)),
    ) + 1,
  );
}

/** A hook runs at the top of the repository, which in a monorepo is above the project. */
function checkCommand(has: Has, root: string, ways: readonly string[]): string {
  const installed = ways.find((up) => has(`${up}node_modules/.bin/normark`));
  const manifest = installed ?? ways.find((up) => has(`${up}package.json`));
  const command = `${manifest === undefined ? '' : `${manifest}node_modules/.bin/`}normark check --staged`;
  const folder = relative(join(root, ways.at(-1) ?? ''), root).replaceAll(sep, '/');
  return folder === '' ? command : `sh -c 'cd "${folder}" && ${command}'`;
}

function hook(has: Has, root: string): Omit<Advice, 'purpose'> {
  const ways = waysUp(has, root);
  const top = ways.at(-1) ?? '';
  const advice = hookLines((path) => has(`${top}${path}`), checkCommand(has, root, ways));
  return { ...advice, file: `${top}${advice.file}` };
}

function hookLines(has: Has, command: string): Omit<Advice, 'purpose'> {
  if (has('.pre-commit-config.yaml')) {
    const fields = [
      'name: normark',
      `entry: ${command}`,
      'language: system',
      'always_run: true',
      'pass_filenames: false',
    ];
    const lines = [
      '- repo: local',
      '  hooks:',
      '    - id: normark',
      ...fields.map((field) => `      ${field}`),
    ];
    return { file: '.pre-commit-config.yaml', lines };
  }
  if (has('lefthook.yml'))
    return {
      file: 'lefthook.yml',
      lines: ['pre-commit:', '  commands:', '    normark:', `      run: ${command}`],
    };
  // A hook's status is that of its last line, which this may not stay.
  const line = `${command} || exit 1`;
  if (has('.husky')) return { file: '.husky/pre-commit', lines: [line] };
  const file = '.git/hooks/pre-commit';
  return has(file) ? { file, lines: [line] } : { file, lines: ['#!/bin/sh', line], isNewScript: true };
}

function ignore(has: Has, folders: readonly string[]): Omit<Advice, 'purpose'> {
  const biome = ['biome.json', 'biome.jsonc', '.biome.json'].find(has);
  const patterns = ['**', ...folders.map((folder) => `!${folder}`)].map((pattern) => JSON.stringify(pattern));
  if (biome) return { file: biome, lines: [`"files": { "includes": [${patterns.join(', ')}] }`] };
  if (!has('.pre-commit-config.yaml') || has('package.json'))
    return { file: '.prettierignore', lines: folders.map((folder) => `${folder}/`) };
  // Without a Node project, the formatters are pre-commit's own hooks. normark's runs whatever is excluded.
  const escaped = folders.map((folder) => folder.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'));
  return {
    file: '.pre-commit-config.yaml',
    lines: [`exclude: ${JSON.stringify(`^(${escaped.join('|')})/`)}`],
  };
}
