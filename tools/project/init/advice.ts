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
    { purpose: 'check each commit', ...hook(has) },
    { purpose: 'keep your formatter off the outputs', ...ignore(has, folders) },
  ];
}

function hook(has: Has): Omit<Advice, 'purpose'> {
  const command = `${has('package.json') ? 'node_modules/.bin/' : ''}normark check --staged`;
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
