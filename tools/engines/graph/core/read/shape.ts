import * as z from 'zod';
import {
  GRAPH_REFUSED_FORM_ROWS,
  isGraphFreeText,
  isGraphOrdinal,
  isGraphProse,
  isGraphRefusedForm,
} from '../../../../../generated/spec/graph-structure.js';
import { type Locate, locator, readData } from '../../../../data/read.js';
import { explain, keysAt } from '../../../../data/settings.js';
import {
  type DataSource,
  describePath,
  isList,
  isMapping,
  type Mapping,
  type Path,
  type Value,
} from '../../../../data/source.js';
import type { Result } from '../../../../diagnostics/diagnostic.js';
import { finding, wholeFile } from '../../../../diagnostics/diagnostic.js';
import { quote, suggest } from '../../../../diagnostics/wording.js';
import { type Fault, type Faults, fault, findingsOf } from '../fault.js';
import { entryOf } from '../map-entry.js';

export const FORMAT = 1;

/** A value as it was written, before anything is known of its shape. */
export interface Written {
  readonly value: Value;
  readonly locate: Locate;
}

export function readWritten(source: DataSource): Result<Written> {
  const reading = readData(source);
  return 'findings' in reading ? reading : { value: { value: reading.value, locate: locator(source) } };
}

/** What a planner's output often is in place of data, and a parser would only call bad syntax. */
const NOT_DATA = [
  [/^\s*$/, 'is empty', 'check that whatever wrote it succeeded.'],
  [/^\s*```/, 'is inside a Markdown fence', 'remove the first and last lines.'],
] as const;

/** A whole graph or proposal. */
export function readWrittenFile(source: DataSource): Result<Written> {
  const [, what, help] = NOT_DATA.find(([pattern]) => pattern.test(source.text)) ?? [];
  if (!what || !help) return readWritten(source);
  return { findings: [finding('syntax-invalid', wholeFile(source.file), `${source.file} ${what}`, help)] };
}

export function readShape<Shape>(schema: z.ZodType<Shape>, { value, locate }: Written): Result<Shape> {
  const findings = isSound(schema, value) ? [] : findingsOf(shapeFaults(schema, value), locate);
  // The schemas transform nothing, and the value as written keeps its author's order of keys.
  return findings.length > 0 ? { findings } : { value: value as Shape };
}

const compiled = new Map<z.ZodType, z.ZodType>();

/** Several times faster than parsing, which copies the value and prepares to explain each fault. */
export function isSound<Shape>(schema: z.ZodType<Shape>, value: Value): value is Value & Shape {
  const validator = entryOf(compiled, schema, () => z.compile(schema));
  return !isOtherFormat(value) && z.validate(validator, value) && valueFaults(value).length === 0;
}

function isOtherFormat(value: Value): value is Mapping & { readonly format: number } {
  return isMapping(value) && typeof value.format === 'number' && value.format !== FORMAT;
}

function shapeFaults(schema: z.ZodType, value: Value): Faults {
  // Another format's fields would only be noise.
  if (isOtherFormat(value)) {
    const message = `this release reads format ${FORMAT}, not format ${value.format}`;
    return [fault('field-invalid', ['format'], message, 'upgrade normark, or correct the number.')];
  }
  const { error } = schema.safeParse(value, { reportInput: true });
  return error ? error.issues.flatMap((issue) => faultsOfIssue(issue, [], schema)) : valueFaults(value);
}

function valueFaults(value: Value): Fault[] {
  const faults: Fault[] = [];
  checkValues(value, [], faults);
  return faults;
}

function faultsOfIssue(issue: z.core.$ZodIssue, prefix: Path, schema: z.ZodType): Fault[] {
  const path = [...prefix, ...issue.path.filter((step) => typeof step !== 'symbol')];
  if (issue.code === 'unrecognized_keys')
    return issue.keys.map((key) => ({
      ...fault(
        'field-unknown',
        [...path, key],
        `unknown key ${quote(key)}`,
        formFor(key) ?? keyHelp(key, schema, path),
      ),
      part: 'key',
    }));
  if (issue.code === 'invalid_union') {
    // Each union is a name or a mapping, and only the mapping has more to say.
    const inner = isMapping(issue.input) ? issue.errors.at(-1) : undefined;
    if (inner) return inner.flatMap((one) => faultsOfIssue(one, path, schema));
    const message = `${quote(describePath(path))} must be text or a mapping`;
    return [fault('field-invalid', path, message, 'put a name in quotes.')];
  }
  const [message, help] = explain(issue, path);
  if (issue.input === undefined) return [fault('field-missing', path, message, help)];
  const form = issue.code === 'invalid_value' ? formFor(issue.input) : undefined;
  return [fault('field-invalid', path, message, form ?? help)];
}

function keyHelp(key: string, schema: z.ZodType, path: Path): string {
  const known = keysAt(schema, path);
  return known.length > 0 ? suggest(key, known) : 'remove it, or correct its spelling.';
}

function formFor(name: unknown): string | undefined {
  return isGraphRefusedForm(name) ? GRAPH_REFUSED_FORM_ROWS[name].instead : undefined;
}

/** What a field table cannot say. `path` is a stack that is reused, since this visits every value of a large file. */
function checkValues(value: Value | undefined, path: (string | number)[], faults: Fault[]): void {
  if (typeof value !== 'object' || value === null) {
    const rule = brokenRule(value, path);
    if (rule)
      faults.push(
        fault('field-invalid', [...path], `${quote(describePath(path))} must ${rule}`, 'correct it.'),
      );
    return;
  }
  const last = path.length;
  if (isList(value))
    for (let index = 0; index < value.length; index += 1) {
      path[last] = index;
      checkValues(value[index], path, faults);
    }
  else
    for (const key in value) {
      path[last] = key;
      if (!isGraphFreeText(key)) checkValues(value[key], path, faults);
    }
  if (path.length > last) path.pop();
}

function brokenRule(value: unknown, path: Path): string | undefined {
  if (typeof value === 'string') {
    const trimmed = value.trim();
    if (trimmed === '') return 'not be blank';
    return trimmed === value || isGraphProse(path.at(-2)) ? undefined : 'not start or end with a space';
  }
  if (typeof value !== 'number' || value > 0) return undefined;
  const least = isGraphOrdinal(path.at(-1)) ? 1 : 0;
  return value < least ? `be ${least} or more` : undefined;
}
