import type { Locate } from '../../data/read.js';
import { describePath, isList, isMapping, type Mapping, type Path, type Value } from '../../data/source.js';
import { type Finding, finding } from '../../diagnostics/diagnostic.js';
import { respelling } from '../../diagnostics/respelling.js';
import { cite, nearest, quote, suggest } from '../../diagnostics/wording.js';
import { contains, type Interval } from '../cells/interval.js';
import type { Model } from '../model.js';
import type { Field, FieldType, Primitive, SchemaDefinition, Shape } from './definition.js';
import { FORMATS, type Format, isFormat } from './formats.js';
import { describeType, isPrimitive, isTypedMap, schemaNamed } from './types.js';

export interface Violation {
  readonly code: 'field-missing' | 'field-invalid' | 'field-unknown';
  readonly path: Path;
  readonly message: string;
  readonly help: string;
  /** The field or value that was most likely meant. */
  readonly misspelling?: { readonly written: string; readonly meant?: string };
}

function hasFormat(format: Format): (value: Value) => boolean {
  const pattern = new RegExp(FORMATS[format].pattern);
  return (value) => typeof value === 'string' && pattern.test(value);
}

const ACCEPTS: Record<Primitive, (value: Value) => boolean> = {
  string: (value) => typeof value === 'string',
  number: (value) => typeof value === 'number',
  integer: Number.isSafeInteger,
  boolean: (value) => typeof value === 'boolean',
  datetime: hasFormat('datetime'),
  date: hasFormat('date'),
  uuid: hasFormat('uuid'),
  url: hasFormat('url'),
  any: () => true,
  null: (value) => value === null,
};

interface Scope {
  readonly model: Model;
  /** Where the type being checked is written. */
  readonly rule: string;
  /** The schema whose table holds that type. */
  readonly owner?: SchemaDefinition;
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

const NO_MODEL: Model = { definitions: new Map(), declared: new Map(), broken: new Set() };

/** For use while schemas are still being compiled: any mapping passes for one. */
export function fitsAlone(value: Value, type: FieldType): boolean {
  return validateType(value, type, NO_MODEL).length === 0;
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
    case 'object':
    case 'map':
      return false;
    case 'list':
      return (
        isList(value) && isWithin(value, type.limits) && value.every((item) => fitsPlainly(item, type.item))
      );
    case 'union':
      return type.options.some((option) => fitsPlainly(value, option));
    case 'enum':
      return typeof value === 'string' && type.values.includes(value);
    case 'numbers':
      return typeof value === 'number' && type.values.includes(value);
    default:
      return ACCEPTS[type.kind](value) && isWithin(value, type.limits);
  }
}

/** A string is as long as its code points, as in JSON Schema. */
function isWithin(value: Value, limits: Interval | undefined): boolean {
  if (!limits) return true;
  return contains(limits, typeof value === 'string' || isList(value) ? [...value].length : Number(value));
}

function checkType(value: Value, type: FieldType, path: Path, scope: Scope): Violation[] {
  if (isPrimitive(type) || type.kind === 'enum' || type.kind === 'numbers')
    return fitsPlainly(value, type) ? [] : [invalid(value, type, path, scope)];
  switch (type.kind) {
    case 'schema':
    case 'object':
    case 'map':
      return isMapping(value) ? checkMapping(value, type, path, scope) : [invalid(value, type, path, scope)];
    case 'list':
      if (!isList(value) || !isWithin(value, type.limits)) return [invalid(value, type, path, scope)];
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

function checkMapping(
  value: Mapping,
  type: Extract<FieldType, { kind: 'schema' | 'object' | 'map' }>,
  path: Path,
  scope: Scope,
): Violation[] {
  if (isTypedMap(type) && Object.hasOwn(value, '__proto__')) {
    const message = 'a map cannot have the key `__proto__`';
    return [{ code: 'field-unknown', path: [...path, '__proto__'], message, help: 'rename it.' }];
  }
  if (type.kind === 'map')
    return Object.entries(value).flatMap(([key, item]) => checkType(item, type.value, [...path, key], scope));
  if (type.kind === 'object') return checkFields(value, type, path, scope);
  const owner = schemaNamed(type.name, scope.model);
  if (!owner) return [];
  const verdicts = scope.seen.get(value) ?? new Map<string, Violation[]>();
  const key = `${type.name} ${describePath(path)}`;
  const faults = verdicts.get(key) ?? checkFields(value, owner, path, { ...scope, owner });
  scope.seen.set(value, verdicts.set(key, faults));
  return faults;
}

function checkFields(value: Mapping, shape: Shape, path: Path, scope: Scope): Violation[] {
  const isSettled = ({ name, type, required }: Field): boolean => {
    const given = value[name];
    return given === undefined ? !required : fitsPlainly(given, type);
  };
  const faults = shape.fields
    .filter((field) => !isSettled(field))
    .flatMap((field): Violation[] => {
      const rule = scope.owner ? cite({ file: scope.owner.place.file, line: field.span.line }) : scope.rule;
      const at = [...path, field.name];
      const given = value[field.name];
      if (given !== undefined) return checkType(given, field.type, at, { ...scope, rule });
      const message = `${quote(describePath(at))} is missing`;
      return [{ code: 'field-missing', path: at, message, help: `add it: ${rule} requires it.` }];
    });
  return shape.open ? faults : [...faults, ...unknownFields(Object.keys(value), shape, path, scope)];
}

function unknownFields(
  keys: readonly string[],
  shape: Shape,
  path: Path,
  { owner, rule }: Scope,
): Violation[] {
  const names = shape.fields.map(({ name }) => name);
  const holder = shape === owner ? owner.name : quote(describePath(path));
  const helpFor = (key: string, meant: string | undefined): string => {
    if (key.includes('.') && names.includes(key.slice(0, key.indexOf('.'))))
      return 'put it inside the outer field or, if the dots are part of the names, give the schema `nested: false`.';
    if (meant) return `did you mean ${quote(meant)}?`;
    return `remove it, add a row at ${owner ? cite(owner.place) : rule}, or set \`open: true\`.`;
  };
  return keys
    .filter((key) => !names.includes(key))
    .map((key) => {
      const meant = nearest(
        key,
        names.filter((name) => !key.startsWith(`${name}.`)),
      );
      return {
        code: 'field-unknown',
        path: [...path, key],
        message: `${quote(key)} is not a field of ${holder}`,
        help: helpFor(key, meant),
        misspelling: { written: key, meant },
      };
    });
}

function invalid(value: Value, type: FieldType, path: Path, { rule }: Scope): Violation {
  const subject = path.length > 0 ? quote(describePath(path)) : 'the value';
  const shown = isList(value)
    ? `a list${type.kind === 'list' ? ` of ${value.length}` : ''}`
    : isMapping(value)
      ? 'a mapping'
      : quote(JSON.stringify(value));
  const hints = [
    type.kind === 'enum' && typeof value === 'string' && suggest(value, type.values),
    isFormat(type.kind) && `write ${FORMATS[type.kind].noun}, like ${quote(FORMATS[type.kind].example)}.`,
    `The type is set at ${rule}.`,
  ];
  const message = `${subject} must be ${quote(describeType(type))}, but is ${shown}`;
  const misspelling =
    type.kind === 'enum' && typeof value === 'string'
      ? { written: value, meant: nearest(value, type.values) }
      : undefined;
  return { code: 'field-invalid', path, message, help: hints.filter(Boolean).join(' '), misspelling };
}
