import { posix } from 'node:path';
import * as z from 'zod';
import { locator } from '../../data/read.js';
import { oneOrMany, readSettings, text } from '../../data/settings.js';
import { type Finding, finding } from '../../diagnostics/diagnostic.js';
import { quote, quoteAll } from '../../diagnostics/wording.js';
import { isMdx } from '../../markdown/dialect.js';
import type { Region } from '../../markdown/document.js';
import { toMdx } from '../mdx-text.js';
import type { Original } from '../pack/mirror.js';
import type { Edit } from '../splice.js';
import { arrange } from './arrange.js';
import { defaultRenderer, RENDERERS, type RendererName, recordsOf, type View } from './renderers.js';
import { findSubject, type Sources } from './subject.js';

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
  const findings: Finding[] = [];
  const fills = document.regions.flatMap((region): Fill[] => {
    const { margin } = region;
    const markdown = render(
      region,
      { folder: posix.dirname(real), isIndented: margin !== '' },
      sources,
      findings,
    );
    if (markdown === undefined) return [];
    const body = isMdx(document.file) ? toMdx(markdown) : markdown;
    const lines = ['', ...(body === '' ? [] : [...body.split('\n'), ''])].map((line) =>
      line === '' ? margin.trimEnd() : margin + line,
    );
    return [{ region, range: region.content, text: `\n${lines.join('\n')}\n${margin}`, body, margin }];
  });
  return { fills, findings };
}

function render(
  region: Region,
  setting: Pick<View, 'folder' | 'isIndented'>,
  sources: Sources,
  findings: Finding[],
): string | undefined {
  const locate = locator(region.source);
  const settings = readSettings(regionOptions, region.value, locate, 'declaration-invalid');
  if ('findings' in settings) return void findings.push(...settings.findings);
  const { region: source, as, language } = settings.value;
  if (sources.model.broken.has(source)) return undefined;
  const found = findSubject(settings.value, sources, locate);
  if ('findings' in found) return void findings.push(...found.findings);

  const name = as ?? defaultRenderer(found.value);
  const showsRows = name === 'table' || name === 'list';
  const misplaced = showsRows
    ? undefined
    : (['columns', 'sort'] as const).find((option) => settings.value[option]);
  if (misplaced) {
    const message = `a ${name} has no columns`;
    return void findings.push(
      finding('region-invalid', locate([misplaced], 'key'), message, `remove \`${misplaced}\`.`),
    );
  }
  const all = recordsOf(found.value);
  const arranged = all && showsRows ? arrange(all, settings.value, locate) : { value: all };
  if ('findings' in arranged) return void findings.push(...arranged.findings);
  const view: View = { subject: found.value, records: arranged.value, ...setting, language };
  const body = RENDERERS[name](view);
  if (body === undefined) {
    const help = `use ${quoteAll(NAMES.filter((other) => RENDERERS[other](view) !== undefined))}.`;
    findings.push(
      finding('region-invalid', locate(['as']), `${quote(source)} cannot be shown as a ${name}`, help),
    );
  }
  return body;
}
