import { hash } from 'node:crypto';
import { posix } from 'node:path';
import { type Finding, finding, type Place, wholeFile } from '../../diagnostics/diagnostic.js';
import { compareText } from '../../diagnostics/order.js';
import { commentIn } from '../../markdown/dialect.js';
import type { Document } from '../../markdown/document.js';
import { relativePath } from '../../markdown/url.js';
import { escapeLabel, escapeText, linkDestination } from '../markdown-text.js';
import { headerFor, jsonText, type Output, SHARED_HEADER } from '../output.js';
import { mirrorBody, type Original } from './mirror.js';

export interface PackEntry extends Original {
  readonly mirror: string;
}

export interface Pack {
  readonly name: string;
  readonly out: string;
  readonly bundle: boolean;
  readonly maxBytes?: number;
  readonly summary?: string;
  /** In the order of `include`, and then in natural order. */
  readonly entries: readonly PackEntry[];
  readonly place: Place;
}

type Mirrors = ReadonlyMap<string, string>;

export async function emitPack(pack: Pack): Promise<{ outputs: Output[]; findings: Finding[] }> {
  const mirrors: Mirrors = new Map(
    pack.entries.flatMap(({ document, real, mirror }) => [
      [document.file, mirror],
      [real, mirror],
    ]),
  );
  const copies = pack.entries.map((entry) => ({
    path: entry.mirror,
    text: mirrorOf(entry, mirrors),
    origin: wholeFile(entry.document.file),
    document: entry.document,
  }));
  const documents = copies
    .map(({ path, text, document }) => ({
      path: relativePath(pack.out, path),
      source: document.file,
      title: titleOf(document),
      hash: `sha256:${hash('sha256', text)}`,
      bytes: Buffer.byteLength(text),
    }))
    .sort((left, right) => compareText(left.source, right.source));
  const inPack = (name: string, text: string): Output => ({
    path: posix.join(pack.out, name),
    text,
    origin: pack.place,
  });
  const outputs = [
    ...copies,
    inPack('manifest.json', jsonText({ $comment: SHARED_HEADER, version: 1, name: pack.name, documents })),
    inPack('llms.txt', `${preamble(pack)}\n## Docs\n\n${indexOf(pack, pack.out)}\n`),
    ...(pack.bundle ? [inPack('llms-full.txt', await bundleOf(pack, mirrors))] : []),
  ];
  return { outputs, findings: findOversize(pack, documents) };
}

function mirrorOf(entry: PackEntry, mirrors: Mirrors): string {
  const { document, text, mirror } = entry;
  const frontMatter = document.bodyStart > 0 ? `${text.slice(0, document.bodyStart).trimEnd()}\n\n` : '';
  const body = mirrorBody(entry, { folder: posix.dirname(mirror), mirrors, isBundled: false });
  return `${frontMatter}${commentIn(mirror, headerFor(document.file))}\n\n${body}`;
}

async function bundleOf(pack: Pack, mirrors: Mirrors): Promise<string> {
  const written = pack.entries.map((entry) =>
    mirrorBody(entry, { folder: pack.out, mirrors, isBundled: true }),
  );
  const pages = pack.entries.map(({ document: { file } }, index) => ({ file, text: written[index] ?? '' }));
  const bodies = mayShareLabels(written) ? (await import('./labels.js')).separateLabels(pages) : written;
  const sections = pack.entries.map(
    ({ document }, index) => `\n---\n\nSource: ${escapeText(document.file)}\n\n${bodies[index]}`,
  );
  return preamble(pack) + sections.join('');
}

/** A quick look, since parsing every page again would cost more than the rest of the run. */
function mayShareLabels(bodies: readonly string[]): boolean {
  const labels = bodies.flatMap((body) => [
    ...new Set(
      body.match(/\[(?:\\.|[^\\[\]]){1,999}\]:/g)?.map((label) => label.replace(/[\s>]/g, '').toUpperCase()),
    ),
  ]);
  return new Set(labels).size < labels.length;
}

function preamble({ name, summary }: Pack): string {
  const opening = summary
    ? `${escapeText(summary.replace(/\s+/g, ' '))}\n\n`
    : "Copies of this project's documents, for coding agents. ";
  return `# ${escapeText(name)}\n\n> ${opening}${SHARED_HEADER}\n`;
}

function titleOf({ title, file }: Document): string {
  return title?.replace(/\s+/g, ' ').trim() || posix.basename(file, posix.extname(file));
}

/** One link to each mirror, as seen from `folder`. */
export function indexOf({ entries }: Pack, folder: string): string {
  const lines = entries.map(({ document, mirror }) => {
    const link = `- [${escapeLabel(titleOf(document))}](${linkDestination(relativePath(folder, mirror))})`;
    return document.description ? `${link}: ${escapeText(document.description.replace(/\s+/g, ' '))}` : link;
  });
  return lines.join('\n');
}

function findOversize(
  { name, maxBytes, place }: Pack,
  documents: readonly { source: string; bytes: number }[],
): Finding[] {
  const total = documents.reduce((sum, { bytes }) => sum + bytes, 0);
  if (maxBytes === undefined || total <= maxBytes) return [];
  const largest = documents.toSorted((left, right) => right.bytes - left.bytes).slice(0, 3);
  const help = `narrow \`include\`, or raise \`maxBytes\`. The largest: ${largest.map(({ source, bytes }) => `${source} (${bytes})`).join(', ')}.`;
  return [
    finding(
      'pack-oversized',
      place,
      `the mirrors of ${name} take ${total} bytes, and \`maxBytes\` is ${maxBytes}`,
      help,
    ),
  ];
}
