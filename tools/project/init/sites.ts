import { posix } from 'node:path';
import { isMarkdown } from '../../markdown/dialect.js';
import { listFiles } from '../list-files.js';
import type { Project } from '../load.js';

/** Other people's pages, copies that a build makes, and dot-folders but Cursor's hold none of the project's rules. */
const FOREIGN =
  /(?:^|\/)(?:vendor|third_party|venv|site-packages|dist|build|target|fixtures|testdata|versioned_docs|\.(?!cursor\/)[^/]*)\//i;
const OWN_FOLDER = /(?:^|\/)(?:docs?|_docs|documentation|content|\.cursor)\//i;
const SITE_FILE =
  /^(?:mkdocs\.ya?ml|book\.toml|hugo\.\w+|_config\.yml|(?:docusaurus|astro|source)\.config\.\w+|(?:mint|docs)\.json)$/;

/** The pages that the default patterns miss: a pattern for those of each site, and the paths of the others. */
export function findFarPages({ snapshot, sources, ownership }: Project): {
  sites: string[];
  others: string[];
} {
  const files = listFiles(snapshot);
  const roots = files.filter((path) => SITE_FILE.test(posix.basename(path))).map(posix.dirname);
  const sites = new Set<string>();
  const others: string[] = [];
  for (const path of files) {
    // `docs/build/` is about building.
    const outside = path.slice(0, ownFolderOf(path)?.length);
    if (
      !isMarkdown(path) ||
      sources.has(path) ||
      FOREIGN.test(outside) ||
      /\/\.(?!cursor\/)/.test(path) ||
      ownership.isOutput(path)
    )
      continue;
    const folder = ownFolderOf(path) ?? siteFolderOf(path, roots);
    if (folder === undefined) others.push(path);
    else
      sites.add(`${folder.replace(/[[\]{}]/g, '\\$&')}${folder === '' ? '' : '**/'}*${posix.extname(path)}`);
  }
  return { sites: [...sites], others };
}

/** The first folder of the path whose name says that it holds pages, with its slash. */
function ownFolderOf(path: string): string | undefined {
  const match = OWN_FOLDER.exec(path);
  return match ? path.slice(0, match.index + match[0].length) : undefined;
}

/** The folder just below a site's settings. MDX is only ever written for a site, so it needs none. */
function siteFolderOf(path: string, roots: readonly string[]): string | undefined {
  const root = roots.findLast((folder) => folder === '.' || path.startsWith(`${folder}/`));
  if (!/\.md[xc]$/i.test(path) && (root === undefined || /(?:^|\/)readme\.md$/i.test(path))) return undefined;
  const prefix = root === undefined || root === '.' ? '' : `${root}/`;
  return prefix + (/^[^/]*\//.exec(path.slice(prefix.length))?.[0] ?? '');
}
