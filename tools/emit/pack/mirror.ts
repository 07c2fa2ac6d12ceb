import { posix } from 'node:path';
import type { Range } from '../../data/source.js';
import type { Document, Link } from '../../markdown/document.js';
import { relativePath, spellingsOf, targetOf } from '../../markdown/url.js';
import { linkDestination } from '../markdown-text.js';
import { type Edit, splice } from '../splice.js';

/** A document with its regions filled, ready to be mirrored. */
export interface Original {
  readonly document: Document;
  readonly text: string;
  /** Its path with symbolic links resolved, which is where its relative links start. */
  readonly real: string;
}

export interface Setting {
  /** The folder in which the copy will stand. */
  readonly folder: string;
  /** The mirror of each document in the pack. */
  readonly mirrors: ReadonlyMap<string, string>;
  /** In a bundle, a link to the page's own heading must name the page. */
  readonly isBundled: boolean;
}

/** The text below the front matter, without normark's comments, and with links that resolve from the copy. */
export function mirrorBody({ document, text, real }: Original, setting: Setting): string {
  const links = document.links
    .filter(({ url }) => setting.isBundled || !url.startsWith('#'))
    .map((link) => relink(link, real, setting));
  const imports = document.imports.map((link) => reimport(link, real, setting));
  const comments = mergeNeighbours(document.comments, text).map((range) => removal(range, text));
  const body = splice(text, [
    { range: [0, document.bodyStart], text: '' },
    ...links,
    ...imports,
    ...comments,
  ]);
  return `${body.replace(/^\n+/, '').trimEnd()}\n`;
}

function relink({ url, range }: Link, real: string, { folder, mirrors }: Setting): Edit {
  const { path, suffix } = targetOf(url, real);
  const mirror = spellingsOf(path, real)
    .map((spelling) => mirrors.get(spelling))
    .find(Boolean);
  const destination = linkDestination(relativePath(folder, mirror ?? path));
  const [query = '', ...fragment] = suffix.split('#');
  const safeSuffix = [query, ...fragment]
    .map((part) => part.replace(/[\s"'()<>\\`|]/g, linkDestination))
    .join('#');
  return { range, text: destination + safeSuffix };
}

function reimport({ url, range }: Link, real: string, { folder }: Setting): Edit {
  const path = relativePath(folder, posix.join(posix.dirname(real), url));
  return { range, text: (path.startsWith('../') ? path : `./${path}`).replace(/['"\\]/g, '\\$&') };
}

function mergeNeighbours(ranges: readonly Range[], text: string): Range[] {
  const merged: Range[] = [];
  for (const [start, end] of ranges) {
    const last = merged.at(-1);
    if (last && text.slice(last[1], start).trim() === '') merged[merged.length - 1] = [last[0], end];
    else merged.push([start, end]);
  }
  return merged;
}

/** A comment between two blocks also kept them apart, so there it leaves a blank line. */
function removal([start, end]: Range, text: string): Edit {
  const lineStart = start === 0 ? 0 : text.lastIndexOf('\n', start - 1) + 1;
  const margin = text.slice(lineStart, start);
  const [rest, blank] = /^[ \t]*(?:\n|$)([ \t>]*(?:\n|$))?/.exec(text.slice(end, end + 400)) ?? [];
  if (rest === undefined || !/^[ \t>]*$/.test(margin)) return { range: [start, end], text: '' };
  const followsBlank =
    /(?:^|\n)[ \t>]*\n$/.test(text.slice(Math.max(0, lineStart - 400), lineStart)) || lineStart === 0;
  const lineEnd = end + rest.length - (blank?.length ?? 0);
  if (followsBlank)
    return { range: [lineStart, margin === '' && blank === '\n' ? lineEnd + 1 : lineEnd], text: '' };
  return { range: [lineStart, lineEnd], text: blank === undefined ? `${margin.trimEnd()}\n` : '' };
}
