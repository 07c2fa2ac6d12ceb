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

export function formatterAdvice({ snapshot, config }: Project): Advice {
  const has: Has = (path) => snapshot.resolve(path).type !== 'missing';
  const folders = [
    ...new Set([config.generated, ...Object.keys(config.packs).map((pack) => outOf(config, pack))]),
  ];
  return { purpose: 'keep your formatter off the outputs', ...ignore(has, folders) };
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
