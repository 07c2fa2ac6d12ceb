import { posix } from 'node:path';
import { type Finding, finding } from '../diagnostics/diagnostic.js';
import { nearest, quote } from '../diagnostics/wording.js';
import { isMarkdown } from '../markdown/dialect.js';
import type { Document, Link } from '../markdown/document.js';
import { decode, spellingsOf, targetOf } from '../markdown/url.js';

export interface Destinations {
  /** The path with symbolic links resolved. Undefined if nothing is there. */
  find(path: string): string | undefined;
  siblingsOf(path: string): readonly string[];
  /** Undefined for a file that is not Markdown, or that cannot be read. */
  anchorsOf(path: string): Promise<ReadonlySet<string> | undefined>;
  isMuted(url: string, path: string): boolean;
}

export interface LinkingPage {
  readonly document: Document;
  /** Its path with symbolic links resolved. */
  readonly real: string;
  /** The symbolic links in other folders that lead to it. */
  readonly aliases: readonly string[];
}

type Fault = [message: string, help: string];

const FOLDER_PAGES = ['README.md', 'readme.md', 'index.md', 'index.mdx', '_index.md'];
const OR_MUTE = 'correct or remove it, or list it under `links.ignore`.';

export async function findBrokenLinks(page: LinkingPage, destinations: Destinations): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const link of page.document.links) {
    const fault = (await faultOf(link, page, destinations)) ?? aliasFaultOf(link, page, destinations);
    if (fault && !destinations.isMuted(link.url, targetOf(link.url, page.real).path))
      findings.push(finding('link-broken', { ...link, file: page.document.file }, ...fault));
  }
  return findings;
}

async function faultOf(
  { url }: Link,
  { real }: LinkingPage,
  destinations: Destinations,
): Promise<Fault | undefined> {
  const { path, anchor } = targetOf(url, real);
  const target = spellingsOf(path, real).find((spelling) => destinations.find(spelling) !== undefined);
  if (target === undefined) {
    const meant = nearest(posix.basename(path), destinations.siblingsOf(path));
    return [
      `this link leads to ${path}, which does not exist`,
      meant ? `did you mean ${quote(meant)}?` : OR_MUTE,
    ];
  }
  // What follows `:~:` is text to highlight.
  const name = anchor.replace(/^user-content-|:~:.*/gs, '');
  if (name === '' || name.toLowerCase() === 'top') return undefined;
  const pages = isMarkdown(target) ? [] : FOLDER_PAGES.map((page) => posix.join(target, page));
  const shown = pages.find(destinations.find) ?? target;
  const anchors = await destinations.anchorsOf(shown);
  const spellings = [anchor, name, name.toLowerCase()];
  if (!anchors || spellings.some((spelling) => anchors.has(spelling))) return undefined;
  const loose = spellings.map(loosen);
  if ([...anchors].some((known) => loose.includes(loosen(decode(known))))) return undefined;
  const meant = nearest(name, anchors);
  return [
    `${shown} has no heading or anchor ${quote(`#${anchor}`)}`,
    meant ? `did you mean ${quote(`#${meant}`)}?` : OR_MUTE,
  ];
}

/** An accent may be a character of its own, and an emoji may leave an invisible one in its heading's anchor. */
function loosen(anchor: string): string {
  return anchor.normalize('NFC').replace(/\u200d|\ufe0f/g, '');
}

/** Whoever opens a page by a symbolic link follows its links from there. */
function aliasFaultOf(
  { url }: Link,
  { real, aliases }: LinkingPage,
  { find }: Destinations,
): Fault | undefined {
  const alias = aliases.find((path) => find(targetOf(url, path).path) !== find(targetOf(url, real).path));
  if (alias === undefined) return undefined;
  return [
    `where ${real} is opened as ${alias}, this link leads to ${targetOf(url, alias).path} instead`,
    'keep the page in the folder of its symbolic link, or list the link under `links.ignore`.',
  ];
}
