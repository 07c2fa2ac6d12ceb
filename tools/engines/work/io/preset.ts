import type { Advice } from '../../../project/init/advice.js';
import type { Project } from '../../../project/load.js';
import type { Preset } from '../../engine.js';
import { WORK_RULES } from './rules-folder.js';
import { readSpecPages } from './spec-pages.js';

const PAGE = /^work-[\w-]+\.md$/;
const LINK = /\[([^\]]+)\]\(([^)#:]+)(?:#[^)]*)?\)/g;

export function presetFor(project: Project): Preset {
  return {
    files: workPreset(project.config.work.rules ?? WORK_RULES),
    settings: `work:\n  rules: ${WORK_RULES}\n`,
    advice: presetAdvice(project),
  };
}

function presetAdvice({ config }: Project): Advice[] {
  if (config.work.rules !== undefined) return [];
  const isJson = config.file.endsWith('.json');
  const lines = isJson ? [`"work": { "rules": "${WORK_RULES}" }`] : ['work:', `  rules: ${WORK_RULES}`];
  return [{ file: config.file, purpose: 'name the folder of the work rules', lines }];
}

/** The package's own work rules, by the paths of their copies in `folder`. */
export function workPreset(folder: string): Record<string, string> {
  const pages = readSpecPages(PAGE);
  return Object.fromEntries(
    [...pages].map(([name, text]) => [`${folder}/${name}`, standalone(text, [...pages.keys()])]),
  );
}

/** The copy is in no pack, and has none of the manual's other pages beside it. */
function standalone(text: string, pages: readonly string[]): string {
  return text
    .replace(/^corpus_visible:.*\r?\n/m, '')
    .replace(LINK, (link, label: string, target: string) => (pages.includes(target) ? link : label));
}
