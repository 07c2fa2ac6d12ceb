import { posix } from 'node:path';
import * as z from 'zod';
import { locator } from '../../data/read.js';
import { oneOrMany, readSettings, text } from '../../data/settings.js';
import { type Finding, finding } from '../../diagnostics/diagnostic.js';
import { DOCUMENT_BYTES } from '../../diagnostics/limits.js';
import { quote, quoteAll } from '../../diagnostics/wording.js';
import { isMdx } from '../../markdown/dialect.js';
import type { Region } from '../../markdown/document.js';
import { toMdx } from '../mdx-text.js';
import type { Original } from '../pack/mirror.js';
import type { Edit } from '../splice.js';
import { arrange } from './arrange.js';
import {
  defaultRenderer,
  RENDERERS,
  type Rendered,
  type RendererName,
  recordsOf,
  type View,
} from './renderers.js';
import { findSubject, type Sources } from './subject.js';
import { TOO_LARGE, tooLarge } from './too-large.js';

const NAMES = Object.keys(RENDERERS) as RendererName[];

export const regionOptions = z.strictObject({
  region: text,
  as: z.enum(NAMES).optional(),
  columns: oneOrMany(text)
    .refine((names) => names.length > 0, 'name at least one.')
    .optional(),
  sort: z.union([z.boolean(), text], 'write `true`, or the name of a column.').optional(),
  part: text.optional(),
  language: z
    .string()
    .regex(/^[\w+#.-]*$/, 'write one word, such as `ts`.')
    .optional(),
});

/** What one region should hold. */
export interface Fill extends Edit {
  readonly region: Region;
  /** The Markdown alone, without the margin of the list or quote that it stands in. */
  readonly body: string;
  readonly margin: string;
}

export function fillRegions(
  { document, real }: Original,
  sources: Sources,
): { fills: Fill[]; findings: Finding[] } {
  const fills: Fill[] = [];
  const findings: Finding[] = [];
  let length = 0;
  for (const region of document.regions) {
    const setting = { folder: posix.dirname(real), isIndented: region.margin !== '' };
    const markdown = render(region, setting, sources, findings);
    if (markdown === undefined) continue;
    const fill =
      markdown === TOO_LARGE || markdown.length > DOCUMENT_BYTES
        ? undefined
        : fillOf(region, markdown, document.file);
    length += fill?.text.length ?? 0;
    // Many regions can each show one large source, so the rest are not built.
    if (!fill || length > DOCUMENT_BYTES)
      return { fills, findings: [...findings, tooLarge(region, document.file)] };
    fills.push(fill);
  }
  return { fills, findings };
}

/** What a region holds now, without its margin. */
export function shownIn(page: string, { range, margin }: Fill): string {
  return page.slice(...range).replace(new RegExp(`^[ \\t>]{0,${margin.length}}`, 'gm'), '');
}

function fillOf(region: Region, markdown: string, file: string): Fill {
  const { margin } = region;
  // No file can hold half of a surrogate pair, so the page would never equal such text.
  const storable = markdown.replace(/\p{Surrogate}/gu, '\ufffd');
  const body = isMdx(file) ? toMdx(storable) : storable;
  const lines = ['', ...(body === '' ? [] : [...body.split('\n'), ''])].map((line) =>
    line === '' ? margin.trimEnd() : margin + line,
  );
  return { region, range: region.content, text: `\n${lines.join('\n')}\n${margin}`, body, margin };
}

function showsRows(name: RendererName): boolean {
  return name === 'table' || name === 'list';
}

function render(
  region: Region,
  setting: Pick<View, 'folder' | 'isIndented'>,
  sources: Sources,
  findings: Finding[],
): Rendered {
  const locate = locator(region.source);
  const settings = readSettings(regionOptions, region.value, locate, 'declaration-invalid');
  if ('findings' in settings) return void findings.push(...settings.findings);
  const { region: source, as, language } = settings.value;
  if (sources.model.broken.has(source)) return undefined;
  const found = findSubject(settings.value, sources, locate);
  if ('findings' in found) return void findings.push(...found.findings);

  const name = as ?? defaultRenderer(found.value);
  const misplaced = showsRows(name)
    ? undefined
    : (['columns', 'sort'] as const).find((option) => settings.value[option]);
  if (misplaced) {
    const message = `a ${name} has no columns`;
    return void findings.push(
      finding('region-invalid', locate([misplaced], 'key'), message, `remove \`${misplaced}\`.`),
    );
  }
  const all = recordsOf(found.value);
  const arranged = all && showsRows(name) ? arrange(all, settings.value, locate) : { value: undefined };
  if (arranged === TOO_LARGE) return arranged;
  if ('findings' in arranged) return void findings.push(...arranged.findings);
  const view: View = { subject: found.value, grid: arranged.value, ...setting, language };
  const body = RENDERERS[name](view);
  if (body === undefined) {
    const suits = (other: RendererName): boolean =>
      (showsRows(other) ? all : RENDERERS[other](view)) !== undefined;
    const help = `use ${quoteAll(NAMES.filter(suits))}.`;
    findings.push(
      finding('region-invalid', locate(['as']), `${quote(source)} cannot be shown as a ${name}`, help),
    );
  }
  return body;
}
