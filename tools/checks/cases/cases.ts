import * as z from 'zod';
import type { Definition, Model } from '../../compile/model.js';
import { locateUse, type Occurrence } from '../../compile/occurrences.js';
import { unknownReference } from '../../compile/references.js';
import { type Locate, locator, readData } from '../../data/read.js';
import { readSettings, text } from '../../data/settings.js';
import { findShortenedNumbers } from '../../data/shortened.js';
import { type DataSource, isMapping, type Mapping, type Value } from '../../data/source.js';
import { type Finding, finding } from '../../diagnostics/diagnostic.js';
import { quote, quoteAll, suggest } from '../../diagnostics/wording.js';
import type { Exercised } from '../coverage/coverage.js';
import type { CaseKind } from './case-kind.js';
import { classifierCase } from './classifier-case.js';
import type { EngineCase } from './engine-case.js';
import { machineCase } from './machine-case.js';
import { schemaCase } from './schema-case.js';

export const CASE_KINDS: readonly CaseKind[] = [machineCase, schemaCase, classifierCase];

export interface CaseContext {
  readonly model: Model;
  /** By the key that marks their cases. */
  readonly engines: ReadonlyMap<string, EngineCase>;
  /** For `coverage`: collects what the passing cases depend on. */
  readonly exercised?: Exercised;
  /** For tools: collects the names that the cases use. */
  readonly occurrences?: Occurrence[];
}

function keysOf(engines: Iterable<string>): string[] {
  return [...CASE_KINDS.map(({ name }) => name), ...engines];
}

const fileSchemaOf = (keys: readonly string[]) =>
  z.strictObject({
    $schema: z.string().optional(),
    $comment: z.string().optional(),
    defaults: z.partialRecord(z.enum(keys), z.record(z.string(), z.custom<Value>())).default({}),
    cases: z.array(z.custom<Value>()).min(1, 'a case file needs at least one case.'),
  });
const common = z.object({
  name: text,
  expect: z.union([text, z.boolean().transform(String)], 'write `ok`, a code or a result.').default('ok'),
});
const SCHEMAS = new Map(
  CASE_KINDS.map((kind) => [
    kind,
    z.strictObject({ ...common.shape, [kind.name]: z.string(), ...kind.fields.shape }),
  ]),
);

/** A whole file, for an editor. `defaults` may supply any field, and an engine's fields are known only once it loads. */
export function caseFileSchema(engineNames: readonly string[]): z.ZodType {
  const plain = [...SCHEMAS].map(([{ name }, schema]) => schema.partial().extend({ [name]: z.string() }));
  const engines = engineNames.map((key) => z.looseObject({ [key]: z.custom<Value>().nonoptional() }));
  return fileSchemaOf(keysOf(engineNames)).extend({ cases: z.array(z.union([...plain, ...engines])).min(1) });
}

export async function runCaseFile(
  source: DataSource,
  context: CaseContext,
): Promise<{ cases: number; findings: readonly Finding[] }> {
  const reading = readData(source);
  if ('findings' in reading) return { cases: 0, findings: reading.findings };
  const locate = locator(source);
  const keys = keysOf(context.engines.keys());
  const file = readSettings(fileSchemaOf(keys), reading.value ?? {}, locate, 'fixture-invalid');
  if ('findings' in file) return { cases: 0, findings: file.findings };
  const { cases, defaults } = file.value;
  const findings: (readonly Finding[])[] = [findShortenedNumbers(source)];
  for (const [index, one] of cases.entries()) {
    const own = isMapping(one) ? one : {};
    const key = keys.find((known) => Object.hasOwn(own, known)) ?? '';
    const written = { ...defaults[key], ...own };
    const here: Locate = (path, part) =>
      Object.hasOwn(written, path[0] ?? '') && !Object.hasOwn(own, path[0] ?? '')
        ? locate(['defaults', key, ...path], part)
        : locate(['cases', index, ...path], part);
    const engine = context.engines.get(key);
    findings.push(engine ? await engine(written, here) : runCase(written, here, context));
  }
  return { cases: cases.length, findings: findings.flat() };
}

function runCase(
  written: Mapping,
  locate: Locate,
  { model, engines, exercised, occurrences }: CaseContext,
): readonly Finding[] {
  const kind = CASE_KINDS.find(({ name }) => Object.hasOwn(written, name));
  const schema = kind && SCHEMAS.get(kind);
  if (!schema) {
    const help = `name its definition under one of ${quoteAll(keysOf(engines.keys()))}.`;
    return [finding('fixture-invalid', locate([]), 'this case does not say what it exercises', help)];
  }
  const settings = readSettings(schema, written, locate, 'fixture-invalid');
  if ('findings' in settings) return settings.findings;
  const name = String(written[kind.name]);
  occurrences?.push(locateUse({ definition: name, path: [kind.name], part: 'value' }, locate));
  if (model.broken.has(name)) return [];
  const subject = model.definitions.get(name);
  if (subject?.kind !== kind.name)
    return [unknownReference(name, [kind.name], model.declared, locate([kind.name]))];
  if (occurrences) {
    const fields = { ...settings.value, ...common.parse(settings.value) };
    for (const use of kind.names(fields, subject, model)) occurrences.push(locateUse(use, locate));
  }
  const findings = judge(kind, settings.value, subject, locate, model);
  if (exercised && findings.length === 0) {
    for (const part of kind.exercised(settings.value, subject, model)) exercised.certain.add(part);
    for (const part of kind.assumed?.(settings.value, subject) ?? []) exercised.assumed.add(part);
  }
  return findings;
}

function judge(
  kind: CaseKind,
  fields: unknown,
  subject: Definition,
  locate: Locate,
  model: Model,
): Finding[] {
  const { name, expect } = common.parse(fields);
  const endings = kind.run(fields, subject, model);
  if ('path' in endings)
    return [finding('fixture-invalid', locate(endings.path), endings.message, endings.help)];
  if (endings.some((ending) => ending.name === expect)) return [];
  const [ending] = endings;
  const message = `${quote(name)} expects ${quote(expect)}, but got ${quote(ending?.name ?? '')}: ${ending?.reason}`;
  const possible = kind.expectations(subject);
  const help = possible.includes(expect)
    ? 'correct the rule or, if it was changed on purpose, the case. A case must fail for its stated reason alone.'
    : `${subject.name} never gives ${quote(expect)}; ${suggest(expect, possible)}`;
  return [finding('fixture-failed', locate([]), message, help)];
}
