import * as z from 'zod';
import type { Locate } from '../data/read.js';
import { oneOrMany, readSettings } from '../data/settings.js';
import { isMapping, type Value } from '../data/source.js';
import { CATALOGUE, isCode } from '../diagnostics/catalogue.js';
import { type Finding, finding } from '../diagnostics/diagnostic.js';
import { quote, suggest } from '../diagnostics/wording.js';
import { ENGINE_SETTINGS } from '../engines/settings.js';
import { folder, globs, someGlobs } from './path-settings.js';

const DEFAULT_FOLDER = 'generated';

export const configSchema = z.strictObject({
  $schema: z.string().optional(),
  docs: someGlobs.optional(),
  fixtures: globs.optional(),
  generated: z.union([z.literal(false), folder], 'name a folder, or write `false`.').default(DEFAULT_FOLDER),
  define: z.array(z.custom<Value>()).default([]),
  validate: z.array(z.strictObject({ files: someGlobs, schema: z.string() })).default([]),
  packs: z
    .record(
      z.string().regex(/^[\p{L}\p{N}_][\p{L}\p{N}_. -]*$/u, 'name a pack with letters, digits and hyphens.'),
      z.strictObject({
        include: someGlobs,
        summary: z.string().trim().optional(),
        out: folder.optional(),
        bundle: z.boolean().default(false),
        maxBytes: z.int().positive('it must be above zero.').optional(),
      }),
    )
    .default({}),
  links: z.strictObject({ ignore: oneOrMany(z.string().min(1, 'write a pattern.')) }).optional(),
  ...ENGINE_SETTINGS,
  severity: z.record(z.string(), z.enum(['error', 'warning', 'off'])).default({}),
});

export type Config = Omit<z.output<typeof configSchema>, 'generated'> & {
  readonly file: string;
  readonly locate: Locate;
  /** The output folder. Under `generated: false`, packs still need one. */
  readonly generated: string;
  readonly generatesCode: boolean;
};

export const DEFAULT_DOCS = ['*.md', '*.mdx', 'docs/**/*.md', 'docs/**/*.mdx'];
export const DEFAULT_FIXTURES = ['fixtures/**/*.cases.{yaml,yml,json}'];

/** With only unknown keys or wrong severities there is still a config, so that the documents' faults show in the same run. */
export function readConfig(
  value: Value,
  file: string,
  locate: Locate,
): { config?: Config; findings: readonly Finding[] } {
  // A key with nothing after it is a section that has been emptied.
  const given = isMapping(value)
    ? Object.fromEntries(
        Object.entries(value).filter(([key, item]) => item !== null || !(key in configSchema.shape)),
      )
    : (value ?? {});
  const settings = readSettings(configSchema, given, locate, 'config-invalid');
  const known = 'value' in settings ? settings.value : z.object(configSchema.shape).safeParse(given).data;
  const findings = 'findings' in settings ? settings.findings : [];
  if (!known) return { findings };
  const config = {
    ...known,
    file,
    locate,
    generated: known.generated || DEFAULT_FOLDER,
    generatesCode: known.generated !== false,
  };
  const severityFaults = findSeverityFaults(config);
  return {
    config: severityFaults.length > 0 ? { ...config, severity: {} } : config,
    findings: [...findings, ...severityFaults],
  };
}

export function outOf({ generated, packs }: Config, pack: string): string {
  return packs[pack]?.out ?? `${generated}/${pack}`;
}

function findSeverityFaults({ severity, locate }: Config): Finding[] {
  return Object.entries(severity).flatMap(([code, setting]) => {
    const fault = (message: string, help: string): Finding[] => [
      finding('config-invalid', locate(['severity', code], 'key'), message, help),
    ];
    if (!isCode(code)) return fault(`unknown code ${quote(code)}`, suggest(code, Object.keys(CATALOGUE)));
    const { level } = CATALOGUE[code];
    if (setting === 'error' || level === 'error' || level === 'warning') return [];
    return fault(
      `${quote(code)} is always an error`,
      'it means that an input was not understood, so any output would be a guess.',
    );
  });
}
