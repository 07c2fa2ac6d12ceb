import type { Change } from '../checks/drift.js';
import { findKeptOutText } from '../checks/kept-out.js';
import { leavesProject } from '../compile/project-path.js';
import { type Finding, finding, type Result, wholeFile } from '../diagnostics/diagnostic.js';
import { DOCUMENT_BYTES } from '../diagnostics/limits.js';
import { quote } from '../diagnostics/wording.js';
import { toMdx } from '../emit/mdx-text.js';
import type { Output } from '../emit/output.js';
import type { Original } from '../emit/pack/mirror.js';
import type { Fill } from '../emit/region/fill.js';
import type { Line } from '../emit/region/stray-line.js';
import { tooLarge } from '../emit/region/too-large.js';
import { splice } from '../emit/splice.js';
import { isMdx } from '../markdown/dialect.js';
import type { Document } from '../markdown/document.js';
import type { Project } from './load.js';
import { regionFiller } from './region-filler.js';
import { bytesOf, type Rewrite } from './rewrite-file.js';
import type { Source } from './source.js';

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
  const isKeptOut = (file: string): boolean =>
    !leavesProject(file) &&
    project.sources.get(project.snapshot.resolve(file).real)?.document.corpusVisible?.value === false;
  settled.findings.push(...findKeptOutText(project.packs, project.model, isKeptOut));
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
  if (bytesOf(host.stored, fills).after.length > DOCUMENT_BYTES) return { findings: [tooLarge(place, file)] };
  const text = splice(host.text, fills);
  const document = await reader.read({ file, text }, 'outline');
  if (document.regions.length === regions.length && document.findings.length <= findings.length)
    return { value: { document, text, real: host.real } };
  const message = 'filled in, this region would make the document unreadable';
  const help = document.findings[0]?.help ?? 'move it to the top level.';
  return { findings: [finding('region-invalid', place, message, help)] };
}

function describeOverrun({ text, document: { file } }: Source, fill: Fill, stray: Line): Finding {
  const line = text.slice(0, fill.range[0]).split('\n').length + stray.row;
  const message = `this region runs on into line ${line}, ${quote(stray.text.trim())}, which filling it would delete`;
  const help =
    'a region holds one table, list or code block. Restore the fence or marker that should end it, or move your text out. If nothing in it is yours, empty it.';
  return finding('region-unclosed', { ...fill.region, file }, message, help);
}

async function settle(
  host: Source,
  fills: readonly Fill[],
  project: Project,
  settled: Settled,
): Promise<void> {
  const { file } = host.document;
  const { showsTheSame } = await import('../emit/region/freshness.js');
  const { findStrayLine } = await import('../emit/region/stray-line.js');
  const breaksMdx = (shown: string): boolean => isMdx(file) && toMdx(shown) !== shown;
  const filled = await readFilled(host, fills, project);
  if ('findings' in filled) return void settled.findings.push(...filled.findings);
  const stale = fills.filter(
    (fill) => breaksMdx(host.text.slice(...fill.range)) || !showsTheSame(fill, host.text),
  );
  const overruns = stale.flatMap((fill) => {
    const stray = findStrayLine(fill, host.text);
    return stray ? describeOverrun(host, fill, stray) : [];
  });
  if (overruns.length > 0) return void settled.findings.push(...overruns);
  // Mirrors are made from the fresh text even where a formatter's version stays, so that formatting never makes them stale.
  settled.originals.set(host.document, filled.value);
  if (stale.length === 0) return;
  settled.changes.push({
    path: file,
    before: host.text,
    after: splice(host.text, stale),
    regions: stale.map(({ region: { line, column, length } }) => ({ file, line, column, length })),
    bytes: bytesOf(host.stored, stale),
  });
}
