import { posix } from 'node:path';
import { isMdx } from './dialect.js';

export interface Target {
  /** From the project's root. */
  readonly path: string;
  /** The query and the fragment, as written. */
  readonly suffix: string;
  readonly anchor: string;
}

/** Where a relative link in the document at `file` leads. */
export function targetOf(url: string, file: string): Target {
  const [, written = '', query = '', fragment = ''] = /^([^?#]*)([^#]*)(.*)$/s.exec(url) ?? [];
  const path = written === '' ? file : posix.join(posix.dirname(file), decode(written));
  // With a query such as `?plain=1`, the fragment names a line.
  return { path, suffix: query + fragment, anchor: query === '' ? decode(fragment.slice(1)) : '' };
}

/** MDX is read on a site, where a page's address has no extension. */
export function spellingsOf(path: string, real: string): string[] {
  const page = path.replace(/\/$/, '');
  return isMdx(real) ? [path, `${page}.mdx`, `${page}.md`] : [path];
}

export function decode(text: string): string {
  try {
    return text.includes('%') ? decodeURIComponent(text) : text;
  } catch {
    // A lone `%` stands for itself.
    return text;
  }
}

/** Unlike `posix.relative`, this never consults the working directory, and keeps a path's leading `..`. */
export function relativePath(folder: string, path: string): string {
  const segments = (text: string): string[] =>
    text.split('/').filter((segment) => segment !== '' && segment !== '.');
  const [from, to] = [segments(folder), segments(path)];
  while (from.length > 0 && from[0] === to[0]) {
    from.shift();
    to.shift();
  }
  return ([...from.map(() => '..'), ...to].join('/') || '.') + (path.endsWith('/') ? '/' : '');
}
