import { hash } from 'node:crypto';
import { posix } from 'node:path';
import { type Memory, once } from '../../data/memory.js';
import { type Finding, finding, type Place, wholeFile } from '../../diagnostics/diagnostic.js';
import { compareText } from '../../diagnostics/order.js';
import { commentIn } from '../../markdown/dialect.js';
import type { Document } from '../../markdown/document.js';
import { relativePath } from '../../markdown/url.js';
import { escapeLabel, escapeText, linkDestination } from '../markdown-text.js';
import { headerFor, jsonText, LazyOutput, type Output, SHARED_HEADER } from '../output.js';
import { mirrorBody, type Original } from './mirror.js';

export interface PackEntry {
  readonly document: Document;
  readonly mirror: string;
  /** Its text is read only if the mirror has to be made. */
  readonly original: Original;
  /** Changes whenever that text does. Empty if nothing is remembered. */
  readonly version: string;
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

export async function emitPack(
  pack: Pack,
  earlier: Memory,
): Promise<{ outputs: Output[]; findings: Finding[] }> {
  const mirrors = once(
    (): Mirrors =>
      new Map(
        pack.entries.flatMap(({ document, original, mirror }) => [
          [document.file, mirror],
          [original.real, mirror],
        ]),
      ),
  );
  const memory = earlier.given(() => [
    pack.out,
    pack.summary,
    pack.entries.map(({ document, original, mirror }) => `${document.file}\0${original.real}\0${mirror}`),
  ]);
  const kind = `mirror ${pack.name}`;
  const copies = pack.entries.map((entry) => copyOf(entry, kind, pack.out, mirrors, memory));
  const documents = copies
    .map(({ record }) => record)
    .sort((left, right) => compareText(left.source, right.source));
  const inPack = (name: string, text: string): Output => ({
    path: posix.join(pack.out, name),
    text,
    origin: pack.place,
  });
  const outputs = [
    ...copies.map(({ output }) => output),
    inPack('manifest.json', jsonText({ $comment: SHARED_HEADER, version: 1, name: pack.name, documents })),
    indexFileOf(pack, memory),
    ...(pack.bundle ? [await bundleOf(pack, mirrors, memory)] : []),
  ];
  return { outputs, findings: findOversize(pack, documents) };
}

/** One page's mirror, and its record in the manifest. */
interface Copy {
  readonly output: Output;
  readonly record: { path: string; source: string; title: string; hash: string; bytes: number };
}

function copyOf(entry: PackEntry, kind: string, out: string, mirrors: () => Mirrors, memory: Memory): Copy {
  const { document, mirror, version } = entry;
  const make = once(() => mirrorOf(entry, mirrors()));
  const { record, fingerprint } = memory.derive([kind, document.file], version, () => ({
    record: {
      path: relativePath(out, mirror),
      source: document.file,
      title: titleOf(document),
      hash: `sha256:${hash('sha256', make())}`,
      bytes: Buffer.byteLength(make()),
    },
    fingerprint: memory.fingerprintOf(make()),
  }));
  return {
    record,
    output: new LazyOutput({ path: mirror, origin: wholeFile(document.file), fingerprint }, make),
  };
}

function indexFileOf(pack: Pack, memory: Memory): Output {
  const make = once(() => `${preamble(pack)}\n## Docs\n\n${indexOf(pack, pack.out)}\n`);
  const fingerprint = memory
    .given(() => pack.entries.map(({ document }) => [document.title, document.description]))
    .derive(['index', pack.name], '', () => memory.fingerprintOf(make()));
  return new LazyOutput({ path: posix.join(pack.out, 'llms.txt'), origin: pack.place, fingerprint }, make);
}

function mirrorOf({ original, mirror }: PackEntry, mirrors: Mirrors): string {
  const { document, text } = original;
  const frontMatter = document.bodyStart > 0 ? `${text.slice(0, document.bodyStart).trimEnd()}\n\n` : '';
  const body = mirrorBody(original, { folder: posix.dirname(mirror), mirrors, isBundled: false });
  return `${frontMatter}${commentIn(mirror, headerFor(document.file))}\n\n${body}`;
}

async function bundleOf(pack: Pack, mirrors: () => Mirrors, earlier: Memory): Promise<Output> {
  const memory = earlier.given(() => pack.entries.map(({ version }) => version));
  const pages = once(() =>
    pack.entries.map(({ document: { file }, original }) => ({
      file,
      text: mirrorBody(original, { folder: pack.out, mirrors: mirrors(), isBundled: true }),
    })),
  );
  const written = (): string[] => pages().map(({ text }) => text);
  const labels =
    memory.derive(['labels', pack.name], '', () => mayShareLabels(written())) &&
    (await import('./labels.js'));
  const make = once(() => {
    const bodies = labels ? labels.separateLabels(pages()) : written();
    const sections = pages().map(
      ({ file }, index) => `\n---\n\nSource: ${escapeText(file)}\n\n${bodies[index]}`,
    );
    return preamble(pack) + sections.join('');
  });
  const fingerprint = memory.derive(['bundle', pack.name], '', () => memory.fingerprintOf(make()));
  return new LazyOutput(
    { path: posix.join(pack.out, 'llms-full.txt'), origin: pack.place, fingerprint },
    make,
  );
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
  return entries.map((entry) => lineOf(entry, folder)).join('\n');
}

function lineOf({ document, mirror }: PackEntry, folder: string): string {
  const link = `- [${escapeLabel(titleOf(document))}](${linkDestination(relativePath(folder, mirror))})`;
  return document.description ? `${link}: ${escapeText(document.description.replace(/\s+/g, ' '))}` : link;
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
