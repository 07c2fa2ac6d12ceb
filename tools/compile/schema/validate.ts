import type { Locate } from '../../data/read.js';
import { describePath, isList, isMapping, type Path, type Value } from '../../data/source.js';
import { type Finding, finding } from '../../diagnostics/diagnostic.js';
import { respelling } from '../../diagnostics/respelling.js';
import { cite, nearest, quote, suggest } from '../../diagnostics/wording.js';
import type { Model } from '../model.js';
import type { FieldType, Primitive, SchemaDefinition } from './definition.js';
import { DATETIME, describeType, isPrimitive, schemaNamed } from './types.js';

export interface Violation {
  readonly code: 'field-missing' | 'field-invalid' | 'field-unknown';
  readonly path: Path;
  readonly message: string;
  readonly help: string;
  /** The field or value that was most likely meant. */
  readonly misspelling?: { readonly written: string; readonly meant?: string };
}

const DATETIME_PATTERN = new RegExp(DATETIME);

const ACCEPTS: Record<Primitive, (value: Value) => boolean> = {
  string: (value) => typeof value === 'string',
  number: (value) => typeof value === 'number',
  integer: Number.isSafeInteger,
  boolean: (value) => typeof value === 'boolean',
  datetime: (value) => typeof value === 'string' && DATETIME_PATTERN.test(value),
  any: () => true,
  null: (value) => value === null,
};

interface Scope {
  readonly model: Model;
  /** Where the type being checked is written. */
  readonly rule: string;
  /** A union of recursive schemas would otherwise check each level once for every option above it. */
  readonly seen: WeakMap<object, Map<string, Violation[]>>;
}

export function validate(value: Value, schema: SchemaDefinition, model: Model): Violation[] {
  return validateType(value, { kind: 'schema', name: schema.name }, model, cite(schema.place));
}

/** `rule` is where the type is written. */
export function validateType(value: Value, type: FieldType, model: Model, rule = ''): Violation[] {
  return checkType(value, type, [], { model, rule, seen: new WeakMap() });
}

export function findViolations(
  value: Value,
  schema: SchemaDefinition,
  model: Model,
  locate: Locate,
): Finding[] {
  return validate(value, schema, model).map(({ code, path, message, help, misspelling }) => {
    const part = code === 'field-unknown' ? 'key' : 'value';
    const { written = '', meant } = misspelling ?? {};
    const hints =
      meant === undefined ? {} : respelling(locate(path, { of: part, text: written }), written, meant);
    return finding(code, locate(path, part), message, help, hints);
  });
}

/** Whether a value fits without a look into any schema. Most do, and then need neither a path nor a message. */
function fitsPlainly(value: Value, type: FieldType): boolean {
  switch (type.kind) {
    case 'schema':
      return false;
    case 'list':
      return isList(value) && value.every((item) => fitsPlainly(item, type.item));
    case 'union':
      return type.options.some((option) => fitsPlainly(value, option));
    case 'enum':
      return typeof value === 'string' && type.values.includes(value);
    default:
      return ACCEPTS[type.kind](value);
  }
}

function checkType(value: Value, type: FieldType, path: Path, scope: Scope): Violation[] {
  if (isPrimitive(type) || type.kind === 'enum')
    return fitsPlainly(value, type) ? [] : [invalid(value, type, path, scope)];
  switch (type.kind) {
    case 'schema':
      return checkMapping(value, type.name, path, scope);
    case 'list':
      if (!isList(value)) return [invalid(value, type, path, scope)];
      return value.flatMap((item, index) => checkType(item, type.item, [...path, index], scope));
    case 'union':
      return checkUnion(value, type.options, path, scope) ?? [invalid(value, type, path, scope)];
  }
}

/** Where only one option has the value's shape, as in `Address | null`, its faults say more than "no option fits". */
function checkUnion(
  value: Value,
  options: readonly FieldType[],
  path: Path,
  scope: Scope,
): Violation[] | undefined {
  const attempts = options.map((option) => checkType(value, option, path, scope));
  if (attempts.some((faults) => faults.length === 0)) return [];
  const deeper = attempts.filter((faults) => faults.every((fault) => fault.path.length > path.length));
  return deeper.length === 1 ? deeper[0] : undefined;
}

function checkMapping(value: Value, name: string, path: Path, scope: Scope): Violation[] {
  const schema = schemaNamed(name, scope.model);
  if (!schema) return [];
  if (!isMapping(value)) return [invalid(value, { kind: 'schema', name }, path, scope)];
  const verdicts = scope.seen.get(value) ?? new Map<string, Violation[]>();
  const key = `${name} ${describePath(path)}`;
  const isSettled = ({ name: key, type, required }: SchemaDefinition['fields'][number]): boolean => {
    const given = value[key];
    return given === undefined ? !required : fitsPlainly(given, type);
  };
  const faults = verdicts.get(key) ?? [
    ...schema.fields
      .filter((field) => !isSettled(field))
      .flatMap((field): Violation[] => {
        const rule = cite({ file: schema.place.file, line: field.span.line });
        const at = [...path, field.name];
        const given = value[field.name];
        if (given !== undefined)
          return checkType(given, field.type, at, { model: scope.model, seen: scope.seen, rule });
        return [
          {
            code: 'field-missing',
            path: at,
            message: `${quote(describePath(at))} is missing`,
            help: `add it: ${rule} requires it.`,
          },
        ];
      }),
    ...(schema.open ? [] : unknownFields(Object.keys(value), schema, path)),
  ];
  scope.seen.set(value, verdicts.set(key, faults));
  return faults;
}

function unknownFields(keys: readonly string[], schema: SchemaDefinition, path: Path): Violation[] {
  const names = schema.fields.map(({ name }) => name);
  return keys
    .filter((key) => !names.includes(key))
    .map((key) => {
      const meant = nearest(key, names);
      const help = meant
        ? `did you mean ${quote(meant)}?`
        : `remove it, add a row at ${cite(schema.place)}, or set \`open: true\`.`;
      return {
        code: 'field-unknown',
        path: [...path, key],
        message: `${quote(key)} is not a field of ${schema.name}`,
        help,
        misspelling: { written: key, meant },
      };
    });
}

function invalid(value: Value, type: FieldType, path: Path, { rule }: Scope): Violation {
  const subject = path.length > 0 ? quote(describePath(path)) : 'the value';
  const shown = isList(value) ? 'a list' : isMapping(value) ? 'a mapping' : quote(JSON.stringify(value));
  const hints = [
    type.kind === 'enum' && typeof value === 'string' && suggest(value, type.values),
    type.kind === 'datetime' && 'write it like `2026-01-31T09:30:00Z`, with seconds and an offset.',
    `The type is set at ${rule}.`,
  ];
  const message = `${subject} must be ${quote(describeType(type))}, but is ${shown}`;
  const misspelling =
    type.kind === 'enum' && typeof value === 'string'
      ? { written: value, meant: nearest(value, type.values) }
      : undefined;
  return { code: 'field-invalid', path, message, help: hints.filter(Boolean).join(' '), misspelling };
}
