import { stringify } from 'yaml';
import { locator, readData } from '../data/read.js';
import { fileSource, isList, isMapping, type Path, type Value } from '../data/source.js';
import type { Place } from '../diagnostics/diagnostic.js';
import { type Files, type OpenFile, onceEach } from './language.js';
import { type Property, type Static, toStatic } from './static.js';
import { Unreadable } from './unreadable.js';

interface Target {
  readonly path: Path;
  readonly value: Value;
}

/** JSON and YAML. A name is a JSON pointer. */
export function opener(files: Files): OpenFile {
  return onceEach(files, (file, text) => {
    const source = fileSource(file, text);
    const data = readData(source);
    if ('findings' in data) throw new Unreadable(...data.findings);
    const locate = locator(source);
    const root: Target = { path: [], value: data.value };
    return {
      get names() {
        return pointersIn(root);
      },
      find(pointer) {
        const target = follow(pointer, root);
        if (!target) return undefined;
        return {
          get code() {
            return source.format === 'json' ? JSON.stringify(target.value, null, 2) : stringify(target.value);
          },
          read: () => readTarget(target, (path) => locate(path, 'key')),
        };
      },
    };
  });
}

function follow(pointer: string, root: Target): Target | undefined {
  const [lead, ...steps] = pointer === '/' ? [''] : pointer.split('/');
  return steps.reduce<Target | undefined>(
    (owner, step) => owner && childAt(owner, step.replaceAll('~1', '/').replaceAll('~0', '~')),
    lead === '' ? root : undefined,
  );
}

function childAt({ path, value }: Target, key: string): Target | undefined {
  const step = isList(value) && /^\d+$/.test(key) ? Number(key) : key;
  const child = isList(value)
    ? value[typeof step === 'number' ? step : -1]
    : isMapping(value) && Object.hasOwn(value, key)
      ? value[key]
      : undefined;
  return child === undefined ? undefined : { path: [...path, step], value: child };
}

/** The pointers of every list of values, and of every schema of an object. */
function pointersIn({ path, value }: Target): string[] {
  if (typeof value !== 'object' || value === null) return [];
  const pointer = path.map((step) => `/${String(step).replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');
  const isOffered = path.at(-1) === 'enum' || isObjectSchema(value) || path.length === 1;
  const inner = Object.entries(value).flatMap(([key, child]) =>
    pointersIn({ path: [...path, key], value: child }),
  );
  return isOffered && path.length > 0 ? [pointer, ...inner] : inner;
}

function isObjectSchema(value: Value): boolean {
  return (
    isMapping(value) &&
    isMapping(value.properties) &&
    (value.type ?? 'object') === 'object' &&
    !('allOf' in value || '$ref' in value)
  );
}

/** A pointer to a JSON Schema means its fields, or its `enum`. */
function readTarget(target: Target, placeAt: (path: Path) => Place): Static {
  const { path, value } = target;
  const choices = path.length > 0 ? childAt(target, 'enum') : undefined;
  if (choices && isList(choices.value)) return readTarget(choices, placeAt);
  if (path.length === 0 || !isMapping(value) || !isObjectSchema(value)) return toStatic(value, placeAt, path);
  const properties = Object.entries(value.properties ?? {}).map(
    ([name, schema]: [string, Value]): Property => {
      const at = [...path, 'properties', name];
      const { type, description, default: given } = isMapping(schema) ? schema : {};
      return {
        place: placeAt(at),
        name,
        comment: typeof description === 'string' ? description : undefined,
        type: [type ?? []].flat().join(' | '),
        readType: () => readTarget({ path: at, value: schema }, placeAt),
        isOptional: !(isList(value.required) && value.required.includes(name)),
        default: given === undefined ? undefined : toStatic(given, placeAt, [...at, 'default']),
      };
    },
  );
  return { place: placeAt(path), shape: 'interface', properties };
}
