import { posix } from 'node:path';
import { type Destinations, findBrokenLinks, type LinkingPage } from '../../checks/links.js';
import { projectPath } from '../../compile/project-path.js';
import { onceForEach } from '../../data/memory.js';
import type { Finding } from '../../diagnostics/diagnostic.js';
import { DOCUMENT_BYTES } from '../../diagnostics/limits.js';
import type { Planned } from '../../emit/output.js';
import { isMarkdown } from '../../markdown/dialect.js';
import { matcherOf } from '../glob.js';
import { inTurn } from '../in-turn.js';
import type { Project } from '../load.js';
import type { Source } from '../source.js';
import { isFailure, SUBMODULE } from '../stores/store.js';

/** A page with one of these has no known anchors. */
const UNREAD: readonly Finding['code'][] = ['limit-exceeded', 'encoding-invalid', 'file-unreadable'];

export async function checkLinks(project: Project, planned: Planned): Promise<Finding[]> {
  const pages = checkedPages(project);
  const { memory } = project.snapshot;
  const destinations = destinationsOf(project, planned);
  const findings = await inTurn(pages, (page) => {
    const input = `${page.version} ${page.real === page.document.file ? '' : page.real} ${page.aliases.join('\0')}`;
    return memory.asyncStep(['links', page.document.file], () => findBrokenLinks(page, destinations), input);
  });
  return findings.flat();
}

/** Those that state rules or are mirrored. Other prose is left to general link checkers. */
function checkedPages(project: Project): (LinkingPage & Pick<Source, 'version'>)[] {
  const mirrored = new Set(project.packs.flatMap(({ entries }) => entries.map(({ document }) => document)));
  const defining = new Set(project.model.summaries.map(({ file }) => file));
  const aliases = aliasesOf(project);
  return [...project.sources.values()]
    .map(({ document, real, version }) => ({ document, real, version, aliases: aliases.get(real) ?? [] }))
    .filter(({ document, real }) => {
      // A region's links are written for the page's own folder.
      const mayMislead = aliases.has(real) && document.regions.length > 0;
      return document.isNormative || mirrored.has(document) || defining.has(document.file) || mayMislead;
    });
}

/** Beneath a linked folder, links lead where they do from the real one, so only a linked file counts. */
function aliasesOf({ aliases, snapshot }: Project): Map<string, string[]> {
  const byReal = new Map<string, string[]>();
  for (const { path, real } of aliases) {
    const folder = snapshot.resolve(posix.dirname(path)).real;
    if (folder !== posix.dirname(real))
      byReal.set(real, [...(byReal.get(real) ?? []), posix.join(folder, posix.basename(path))]);
  }
  return byReal;
}

function destinationsOf(project: Project, planned: Planned): Destinations {
  const { snapshot, config } = project;
  const muted = config.links?.ignore ?? [];
  const matches = matcherOf(muted, { dot: true });
  return {
    find(path) {
      const { type, failure, real } = snapshot.resolve(projectPath(path));
      const exists = (type !== 'missing' && type !== 'broken') || failure === SUBMODULE || planned(path);
      return exists ? real : undefined;
    },
    siblingsOf(path) {
      const folder = snapshot.resolve(posix.dirname(path));
      const listing = folder.type === 'folder' ? snapshot.list(folder.real) : undefined;
      return listing && !isFailure(listing) ? [...listing.keys()] : [];
    },
    anchorsOf: onceForEach(snapshot.memory, (path: string) => readAnchors(path, project)),
    isMuted: (url, path) =>
      muted.includes(url) || [url, path, path + url.replace(/^[^#]*/, '')].some(matches),
  };
}

async function readAnchors(
  path: string,
  { snapshot, sources, reader }: Project,
): Promise<ReadonlySet<string> | undefined> {
  if (!isMarkdown(path)) return undefined;
  const source = sources.get(snapshot.resolve(path).real);
  const known = source?.isParsed ? source.document : undefined;
  snapshot.memory.dependOn(path);
  const read = known ? undefined : snapshot.read(path, DOCUMENT_BYTES);
  const document =
    read && 'value' in read ? await reader.read({ file: path, text: read.value.text }, 'outline') : known;
  const isUnread = !document || document.findings.some(({ code }) => UNREAD.includes(code));
  return isUnread ? undefined : new Set(document.anchors);
}
