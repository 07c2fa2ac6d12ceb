import { posix } from 'node:path';
import { type Finding, finding } from '../diagnostics/diagnostic.js';
import { nearest, quote } from '../diagnostics/wording.js';
import type { Document, Link } from '../markdown/document.js';
import { targetOf } from '../markdown/url.js';

export interface Destinations {
  exists(path: string): boolean;
  siblingsOf(path: string): readonly string[];
  /** Undefined for a file that is not Markdown, or that cannot be read. */
  anchorsOf(path: string): Promise<readonly string[] | undefined>;
}

/** `real` is the document's path with symbolic links resolved. */
export async function findBrokenLinks(
  document: Document,
  real: string,
  destinations: Destinations,
): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const link of document.links) {
    const fault = await faultOf(link, real, destinations);
    if (fault) findings.push(finding('link-broken', { ...link, file: document.file }, ...fault));
  }
  return findings;
}

async function faultOf(
  { url }: Link,
  real: string,
  destinations: Destinations,
): Promise<[string, string] | undefined> {
  const { path, anchor } = targetOf(url, real);
  if (!destinations.exists(path)) {
    const meant = nearest(posix.basename(path), destinations.siblingsOf(path));
    return [
      `this link leads to ${path}, which does not exist`,
      meant ? `did you mean ${quote(meant)}?` : 'correct or remove it.',
    ];
  }
  const name = anchor.replace(/^user-content-/, '');
  const anchors = name === '' || name === 'top' ? undefined : await destinations.anchorsOf(path);
  if (!anchors || [anchor, name, name.toLowerCase()].some((spelling) => anchors.includes(spelling)))
    return undefined;
  const meant = nearest(name, anchors);
  return [
    `${path} has no heading or anchor ${quote(`#${anchor}`)}`,
    meant ? `did you mean ${quote(`#${meant}`)}?` : 'correct or remove it.',
  ];
}
