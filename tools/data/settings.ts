import * as z from 'zod';
import type { Code } from '../diagnostics/catalogue.js';
import type { Result } from '../diagnostics/diagnostic.js';
import { finding } from '../diagnostics/diagnostic.js';
import { respelling } from '../diagnostics/respelling.js';
import { nearest, quote, quoteAll, suggest } from '../diagnostics/wording.js';
import type { Locate } from './read.js';
import { describePath, type Path } from './source.js';

/** YAML reads a heading such as `2.1`, or a state such as `404`, as a number. */
export const text = z.preprocess((value) => (typeof value === 'number' ? String(value) : value), z.string());

export function oneOrMany<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z.preprocess(
    (value) => (Array.isArray(value) || value === undefined ? value : [value]),
    z.array(item),
  );
}

/** Checks what a person typed (a config, a declaration, a case), and reports every fault at its line. */
export function readSettings<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  locate: Locate,
  code: Code,
): Result<z.output<Schema>> {
  const result = schema.safeParse(input, { reportInput: true });
  if (result.success) return { value: result.data };
  const findings = result.error.issues.flatMap((issue) => {
    const path = issue.path.filter((step) => typeof step !== 'symbol');
    if (issue.code !== 'unrecognized_keys') return [finding(code, locate(path), ...explain(issue, path))];
    const known = keysAt(schema, path);
    return issue.keys.map((key) =>
      finding(
        code,
        locate([...path, key], 'key'),
        `unknown key ${quote(key)}`,
        suggest(key, known),
        respelling(locate([...path, key], { of: 'key', text: key }), key, nearest(key, known)),
      ),
    );
  });
  return { findings };
}

const TYPE_WORDS: Readonly<Record<string, string>> = {
  array: 'a list',
  boolean: '`true` or `false`',
  int: 'a whole number',
  number: 'a number',
  object: 'a mapping',
  record: 'a mapping',
  string: 'text',
};

export function explain(issue: z.core.$ZodIssue, path: Path): [message: string, help: string] {
  const subject = path.length > 0 ? quote(describePath(path)) : 'this';
  if (issue.input === undefined) return [`${subject} is missing`, 'add it.'];
  if (issue.code === 'invalid_type') {
    const expected = TYPE_WORDS[issue.expected] ?? issue.expected;
    return [`${subject} must be ${expected}`, `write ${expected} here.`];
  }
  if (issue.code === 'invalid_value') {
    const choices = issue.values.map(String);
    return [`${subject} must be one of ${quoteAll(choices)}`, suggest(String(issue.input), choices)];
  }
  const reason = issue.code === 'invalid_key' ? (issue.issues[0]?.message ?? issue.message) : issue.message;
  return [`${subject} is not valid`, reason];
}

/** What may stand at a path: one schema, or each option of a union. A list stands for its items. */
function schemasAt(schema: z.core.$ZodType | undefined, path: Path): z.core.$ZodType[] {
  const [step, ...rest] = path;
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault)
    return schemasAt(schema.unwrap(), path);
  if (schema instanceof z.ZodPipe) return schemasAt(schema.out, path);
  if (schema instanceof z.ZodUnion) return schema.options.flatMap((option) => schemasAt(option, path));
  if (schema instanceof z.ZodArray) return schemasAt(schema.element, rest);
  if (step === undefined) return schema ? [schema] : [];
  if (schema instanceof z.ZodRecord) return schemasAt(schema.valueType, rest);
  return schema instanceof z.ZodObject ? schemasAt(schema.shape[step], rest) : [];
}

export function keysAt(schema: z.core.$ZodType, path: Path): string[] {
  return schemasAt(schema, path).flatMap((one) => (one instanceof z.ZodObject ? Object.keys(one.shape) : []));
}

/** The values that a setting lists, such as `warning` or `false`. */
export function choicesAt(schema: z.core.$ZodType, path: Path): unknown[] {
  return schemasAt(schema, path).flatMap((one): unknown[] => {
    if (one instanceof z.ZodEnum) return one.options;
    if (one instanceof z.ZodLiteral) return [...one.values];
    return one instanceof z.ZodBoolean ? [true, false] : [];
  });
}
