import { hash } from 'node:crypto';
import { posix } from 'node:path';
import type { Memory } from '../../data/memory.js';
import { type Finding, finding, type Place, wholeFile } from '../../diagnostics/diagnostic.js';
import { compareText } from '../../diagnostics/order.js';
import { commentIn } from '../../markdown/dialect.js';
import type { Document } from '../../markdown/document.js';
import { relativePath } from '../../markdown/url.js';
import { escapeLabel, escapeText, linkDestination } from '../markdown-text.js';
import { headerFor, jsonText, lazyOutput, type Output, SHARED_HEADER } from '../output.js';
import { mirrorBody, type Original } from './mirror.js';

export interface PackEntry {
  readonly document: Document;
  readonly mirror: string;
  /** Its text is read only if the mirror has to be made. */
  readonly original: Original;
  /** The hash of the text, if filling its regions has made that differ from the file. */
  readonly filled?: string;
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
  const mirrors = new Map<string, string>();
  for (const { document, original, mirror } of pack.entries)
    mirrors.set(document.file, mirror).set(original.real, mirror);
  const memory = earlier.given(() => [pack.out, pack.summary, [...mirrors]]);
  const copies = pack.entries.map((entry) => copyOf(entry, pack, mirrors, memory));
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
    inPack('llms.txt', `${preamble(pack)}\n## Docs\n\n${copies.map(({ line }) => line).join('\n')}\n`),
    ...(pack.bundle ? [await bundleOf(pack, mirrors, memory)] : []),
  ];
  return { outputs, findings: findOversize(pack, documents) };
}

/** One page's mirror, its record in the manifest and its line in the index. */
interface Copy {
  readonly output: Output;
  readonly record: { path: string; source: string; title: string; hash: string; bytes: number };
  readonly line: string;
}

function copyOf(entry: PackEntry, { out }: Pack, mirrors: Mirrors, memory: Memory): Copy {
  const { document, mirror, filled } = entry;
  let made: string | undefined;
  const make = (): string => {
    made ??= mirrorOf(entry, mirrors);
    return made;
  };
  const describe = () => {
    memory.dependOn(document.file);
    const text = make();
    const record = {
      path: relativePath(out, mirror),
      source: document.file,
      title: titleOf(document),
      hash: `sha256:${hash('sha256', text)}`,
      bytes: Buffer.byteLength(text),
    };
    return { record, line: lineOf(entry, out), fingerprint: memory.fingerprintOf(text) };
  };
  const { record, line, fingerprint } = memory.step(`mirror ${out} ${document.file}`, describe, filled);
  return {
    record,
    line,
    output: lazyOutput({ path: mirror, origin: wholeFile(document.file), fingerprint }, make),
  };
}

function mirrorOf({ original, mirror }: PackEntry, mirrors: Mirrors): string {
  const { document, text } = original;
  const frontMatter = document.bodyStart > 0 ? `${text.slice(0, document.bodyStart).trimEnd()}\n\n` : '';
  const body = mirrorBody(original, { folder: posix.dirname(mirror), mirrors, isBundled: false });
  return `${frontMatter}${commentIn(mirror, headerFor(document.file))}\n\n${body}`;
}

async function bundleOf(pack: Pack, mirrors: Mirrors, earlier: Memory): Promise<Output> {
  const memory = earlier.given(() => pack.entries.map(({ filled }) => filled));
  const pages = memory.once(() =>
    pack.entries.map(({ document: { file }, original }) => {
      memory.dependOn(file);
      return { file, text: mirrorBody(original, { folder: pack.out, mirrors, isBundled: true }) };
    }),
  );
  const written = (): string[] => pages().map(({ text }) => text);
  const labels =
    memory.step(`labels ${pack.name}`, () => mayShareLabels(written())) && (await import('./labels.js'));
  const make = memory.once(() => {
    const bodies = labels ? labels.separateLabels(pages()) : written();
    const sections = pages().map(
      ({ file }, index) => `\n---\n\nSource: ${escapeText(file)}\n\n${bodies[index]}`,
    );
    return preamble(pack) + sections.join('');
  });
  const fingerprint = memory.step(`bundle ${pack.name}`, () => memory.fingerprintOf(make()));
  return lazyOutput({ path: posix.join(pack.out, 'llms-full.txt'), origin: pack.place, fingerprint }, make);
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
