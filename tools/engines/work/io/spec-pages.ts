import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

export const SPEC_FOLDER = 'docs/spec';

/** The texts of the package's own specification, by file name. */
export function readSpecPages(names: RegExp): Map<string, string> {
  const folder = join(dirname(createRequire(import.meta.url).resolve('normark/package.json')), SPEC_FOLDER);
  const pages = readdirSync(folder).filter((name) => names.test(name));
  return new Map(pages.sort().map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
}
