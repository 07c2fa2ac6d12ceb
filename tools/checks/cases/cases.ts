import * as z from 'zod';
import type { Definition, Model } from '../../compile/model.js';
import { unknownReference } from '../../compile/references.js';
import { type Locate, locator, readData, within } from '../../data/read.js';
import { readSettings, text } from '../../data/settings.js';
import { type DataSource, isMapping, type Value } from '../../data/source.js';
import { type Finding, finding } from '../../diagnostics/diagnostic.js';
import { quote, quoteAll, suggest } from '../../diagnostics/wording.js';
import type { CaseKind } from './case-kind.js';
import { classifierCase } from './classifier-case.js';
import { machineCase } from './machine-case.js';
import { schemaCase } from './schema-case.js';

const CASE_KINDS: readonly CaseKind[] = [machineCase, schemaCase, classifierCase];

const fileSchema = z.strictObject({
  $schema: z.string().optional(),
  $comment: z.string().optional(),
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

export function runCaseFile(
  source: DataSource,
  model: Model,
): { cases: number; findings: readonly Finding[] } {
  const reading = readData(source);
  if ('findings' in reading) return { cases: 0, findings: reading.findings };
  const locate = locator(source);
  const file = readSettings(fileSchema, reading.value ?? {}, locate, 'fixture-invalid');
  if ('findings' in file) return { cases: 0, findings: file.findings };
  const { cases } = file.value;
  return {
    cases: cases.length,
    findings: cases.flatMap((one, index) => runCase(one, within(locate, 'cases', index), model)),
  };
}

function runCase(value: Value, locate: Locate, model: Model): readonly Finding[] {
  const written = isMapping(value) ? value : {};
  const kind = CASE_KINDS.find(({ name }) => Object.hasOwn(written, name));
  const schema = kind && SCHEMAS.get(kind);
  if (!schema) {
    const help = `name its definition under one of ${quoteAll(CASE_KINDS.map(({ name }) => name))}.`;
    return [finding('fixture-invalid', locate([]), 'this case does not say what it exercises', help)];
  }
  const settings = readSettings(schema, written, locate, 'fixture-invalid');
  if ('findings' in settings) return settings.findings;
  const name = String(written[kind.name]);
  if (model.broken.has(name)) return [];
  const subject = model.definitions.get(name);
  if (subject?.kind === kind.name) return judge(kind, settings.value, subject, locate, model);
  return [unknownReference(name, [kind.name], model.declared, locate([kind.name]))];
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
