import type { Change } from '../checks/drift.js';
import { type Finding, finding, type Result, wholeFile } from '../diagnostics/diagnostic.js';
import { DOCUMENT_BYTES, MEGABYTE } from '../diagnostics/limits.js';
import { quote } from '../diagnostics/wording.js';
import { toMdx } from '../emit/mdx-text.js';
import type { Output } from '../emit/output.js';
import type { Original } from '../emit/pack/mirror.js';
import type { Fill } from '../emit/region/fill.js';
import { splice } from '../emit/splice.js';
import { isMdx } from '../markdown/dialect.js';
import type { Document } from '../markdown/document.js';
import { findSwallowedOpening } from '../markdown/regions.js';
import type { Project, Source } from './load.js';
import { regionFiller } from './region-filler.js';
import { bytesOf, type Rewrite } from './rewrite-file.js';

/** A change to a person's document, with the exact bytes to write. */
export interface DocumentChange extends Change {
  readonly bytes: Pick<Rewrite, 'before' | 'after'>;
}

export interface Settled {
  /** Documents as they read with every region freshly filled, where that differs from the stored text. */
  readonly originals: Map<Document, Original>;
  readonly changes: DocumentChange[];
  readonly findings: Finding[];
}

export async function settleRegions(project: Project, code: readonly Output[]): Promise<Settled> {
  const settled: Settled = { originals: new Map(), changes: [], findings: [] };
  const hosts = [...project.sources.values()].filter(({ document }) => document.regions.length > 0);
  if (hosts.length === 0) return settled;
  const fill = regionFiller(project, hosts, code);
  for (const host of hosts) {
    const { fills, findings } = await fill(host);
    settled.findings.push(...findings);
    const differing = fills.filter(({ range, text }) => host.text.slice(...range) !== text);
    if (findings.length === 0 && differing.length > 0) await settle(host, differing, project, settled);
  }
  return settled;
}

/** The document with its regions filled, unless it could then not be read again, even to shrink it. */
async function readFilled(
  host: Source,
  fills: readonly Fill[],
  { reader }: Project,
): Promise<Result<Original>> {
  const { file, regions, findings } = host.document;
  const place = { ...(fills[0]?.region ?? wholeFile(file)), file };
  if (bytesOf(host.stored, fills).after.length > DOCUMENT_BYTES) {
    const message = `filled in, ${file} would be over ${DOCUMENT_BYTES / MEGABYTE} MB`;
    return { findings: [finding('limit-exceeded', place, message, 'show less of the source.')] };
  }
  const text = splice(host.text, fills);
  const document = await reader.read({ file, text }, 'outline');
  if (document.regions.length === regions.length && document.findings.length <= findings.length)
    return { value: { document, text, real: host.real } };
  const message = 'filled in, this region would make the document unreadable';
  const help = document.findings[0]?.help ?? 'move it to the top level.';
  return { findings: [finding('region-invalid', place, message, help)] };
}

function findOverrun({ text, document: { file } }: Source, fill: Fill): Finding[] {
  const opening = findSwallowedOpening(text.slice(...fill.range), fill.text);
  if (opening === undefined) return [];
  const message = `this region runs on past ${quote(opening.trim())}, which a code fence hides`;
  const help = 'close the fence above that line. If the line was only an example, empty the region by hand.';
  return [finding('region-unclosed', { ...fill.region, file }, message, help)];
}

async function settle(
  host: Source,
  fills: readonly Fill[],
  project: Project,
  settled: Settled,
): Promise<void> {
  const { file } = host.document;
  const overruns = fills.flatMap((fill) => findOverrun(host, fill));
  if (overruns.length > 0) return void settled.findings.push(...overruns);
  const filled = await readFilled(host, fills, project);
  if ('findings' in filled) return void settled.findings.push(...filled.findings);
  // Mirrors are made from the fresh text even where a formatter's version stays, so that formatting never makes them stale.
  settled.originals.set(host.document, filled.value);

  const { showsTheSame } = await import('../emit/region/freshness.js');
  const breaksMdx = (shown: string): boolean => isMdx(file) && toMdx(shown) !== shown;
  const stale = fills.filter(
    (fill) => breaksMdx(host.text.slice(...fill.range)) || !showsTheSame(fill, host.text),
  );
  if (stale.length === 0) return;
  settled.changes.push({
    path: file,
    before: host.text,
    after: splice(host.text, stale),
    regions: stale.map(({ region: { line, column, length } }) => ({ file, line, column, length })),
    bytes: bytesOf(host.stored, stale),
  });
}
