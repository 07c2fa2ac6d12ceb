import { outOf } from '../config.js';
import type { Project } from '../load.js';

/** Lines for a file that belongs to the user, and so is never edited for them. */
export interface Advice {
  readonly file: string;
  readonly purpose: string;
  readonly lines: readonly string[];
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
  return {
    file: has('.husky') ? '.husky/pre-commit' : '.git/hooks/pre-commit',
    lines: [`${command} || exit 1`],
  };
}

function ignore(has: Has, folders: readonly string[]): Omit<Advice, 'purpose'> {
  const biome = ['biome.json', 'biome.jsonc', '.biome.json'].find(has);
  if (!biome) return { file: '.prettierignore', lines: folders.map((folder) => `${folder}/`) };
  const patterns = ['**', ...folders.map((folder) => `!${folder}`)].map((pattern) => JSON.stringify(pattern));
  return { file: biome, lines: [`"files": { "includes": [${patterns.join(', ')}] }`] };
}
