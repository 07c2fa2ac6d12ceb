import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';

const PAGE = /^work-[\w-]+\.md$/;
const LINK = /\[([^\]]+)\]\(([^)#:]+)(?:#[^)]*)?\)/g;

/** The package's own work rules, by the paths of their copies in `folder`. */
export function workPreset(folder: string): Record<string, string> {
  const source = new URL(
    'docs/spec/',
    pathToFileURL(createRequire(import.meta.url).resolve('normark/package.json')),
  );
  const pages = readdirSync(source).filter((name) => PAGE.test(name));
  return Object.fromEntries(
    pages
      .sort()
      .map((name) => [`${folder}/${name}`, standalone(readFileSync(new URL(name, source), 'utf8'), pages)]),
  );
}

/** The copy is in no pack, and has none of the manual's other pages beside it. */
function standalone(text: string, pages: readonly string[]): string {
  return text
    .replace(/^corpus_visible:.*\r?\n/m, '')
    .replace(LINK, (link, label: string, target: string) => (pages.includes(target) ? link : label));
}
