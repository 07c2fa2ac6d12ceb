import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The licence of every package that has code in the bundle, as those licences require. */
export function licenceNotices(inputs: readonly string[]): string {
  const folders = new Set(
    inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []),
  );
  return [...folders].sort().map(noticeOf).join('\n\n');
}

function noticeOf(folder: string): string {
  const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  const terms = file
    ? readFileSync(join(folder, file), 'utf8')
    : `${manifest.license ?? manifest.licenses?.[0]?.type} licence, by ${manifest.author?.name ?? manifest.author}`;
  return `== ${manifest.name} ${manifest.version} ==\n\n${terms.trim()}\n`;
}
