import { posix } from 'node:path';
import { type Destinations, findBrokenLinks } from '../../checks/links.js';
import { projectPath } from '../../compile/project-path.js';
import type { Finding } from '../../diagnostics/diagnostic.js';
import { DOCUMENT_BYTES } from '../../diagnostics/limits.js';
import type { Output } from '../../emit/output.js';
import { targetOf } from '../../markdown/url.js';
import { isMarkdown } from '../inputs.js';
import type { Project } from '../load.js';
import { isFailure, SUBMODULE } from '../stores/store.js';

/** Checks the documents that state rules or are mirrored. Other prose is left to general link checkers. */
export async function checkLinks(project: Project, outputs: readonly Output[]): Promise<Finding[]> {
  const mirrored = new Set(project.packs.flatMap(({ entries }) => entries.map(({ document }) => document)));
  const defining = new Set([...project.model.definitions.values()].map(({ place }) => place.file));
  const checked = [...project.sources.values()].filter(
    ({ document }) =>
      document.links.length > 0 &&
      (document.isNormative || mirrored.has(document) || defining.has(document.file)),
  );
  const targets = checked.flatMap(({ document, real }) =>
    document.links.map(({ url }) => targetOf(url, real)),
  );
  project.snapshot.preload(
    targets.filter(({ path, anchor }) => anchor !== '' && isMarkdown(path)).map(({ path }) => path),
  );
  const destinations = destinationsOf(project, outputs);
  const findings: Finding[][] = [];
  for (const { document, real } of checked)
    findings.push(await findBrokenLinks(document, real, destinations));
  return findings.flat();
}

function destinationsOf(project: Project, outputs: readonly Output[]): Destinations {
  const { snapshot } = project;
  const planned = new Set(outputs.map(({ path }) => path));
  const anchors = new Map<string, Promise<readonly string[] | undefined>>();
  return {
    exists(path) {
      const { type, failure } = snapshot.resolve(projectPath(path));
      return planned.has(path) || failure === SUBMODULE || (type !== 'missing' && type !== 'broken');
    },
    siblingsOf(path) {
      const folder = snapshot.resolve(posix.dirname(path));
      const listing = folder.type === 'folder' ? snapshot.list(folder.real) : undefined;
      return listing && !isFailure(listing) ? [...listing.keys()] : [];
    },
    anchorsOf(path) {
      if (!anchors.has(path)) anchors.set(path, readAnchors(path, project));
      return anchors.get(path) ?? Promise.resolve(undefined);
    },
  };
}

async function readAnchors(
  path: string,
  { snapshot, sources, reader }: Project,
): Promise<readonly string[] | undefined> {
  if (!isMarkdown(path)) return undefined;
  const known = sources.get(snapshot.resolve(path).real)?.document;
  const read = known ? undefined : snapshot.read(path, DOCUMENT_BYTES);
  const document =
    read && 'value' in read ? await reader.read({ file: path, text: read.value.text }, false) : known;
  return document?.findings.some(({ code }) => code === 'limit-exceeded') ? undefined : document?.anchors;
}
