import type { Interval } from '../../compile/cells/interval.js';
import type { Field, FieldType, Shape } from '../../compile/schema/definition.js';
import { documented, inline, multiline, propertyName } from './literal.js';

// Only what zod 3.25 and zod 4 both have, and both read alike.

/** `recursive` holds the schemas that may not be defined yet where they are used. */
export function shapeCode({ fields, open }: Shape, recursive: ReadonlySet<string>): string {
  const shape = multiline(
    '{}',
    fields.map((field) =>
      documented(field.description, `${propertyName(field.name)}: ${fieldCode(field, recursive)}`),
    ),
  );
  return open ? `z.object(${shape}).catchall(z.unknown())` : `z.strictObject(${shape})`;
}

function fieldCode({ type, required }: Field, recursive: ReadonlySet<string>): string {
  if (!required) return `${zodCode(type, recursive)}.optional()`;
  // Some releases of zod let an absent key pass for `unknown`.
  return type.kind === 'any'
    ? "z.unknown().refine((value) => value !== undefined, 'Required')"
    : zodCode(type, recursive);
}

function zodCode(type: FieldType, recursive: ReadonlySet<string>): string {
  switch (type.kind) {
    case 'any':
      return 'z.unknown()';
    case 'boolean':
    case 'null':
      return `z.${type.kind}()`;
    case 'string':
      return `z.string()${lengthCode(type.limits)}`;
    case 'number':
      return `z.number()${boundsCode(type.limits)}`;
    case 'integer':
      return `integer${boundsCode(type.limits)}`;
    case 'datetime':
    case 'date':
    case 'uuid':
    case 'url':
      return type.kind;
    case 'enum':
      return `z.enum(${inline(type.values)})`;
    case 'numbers':
      return unionCode(type.values.map((value) => `z.literal(${value})`));
    case 'schema':
      return recursive.has(type.name) ? `z.lazy(() => ${type.name}Schema)` : `${type.name}Schema`;
    case 'list':
      return `z.array(${zodCode(type.item, recursive)})${boundsCode(type.limits)}`;
    case 'map':
      return type.value.kind === 'any'
        ? 'z.record(z.string(), z.unknown())'
        : `plainKeys.pipe(z.record(z.string(), ${zodCode(type.value, recursive)}))`;
    case 'object':
      return shapeCode(type, recursive);
    case 'union':
      return unionCode(type.options.map((option) => zodCode(option, recursive)));
  }
}

function unionCode(options: readonly string[]): string {
  return options.length > 1 ? `z.union([${options.join(', ')}])` : options.join('');
}

function boundsCode({ min, above, max, below }: Interval = {}): string {
  return Object.entries({ min, gt: above, max, lt: below })
    .map(([method, end]) => (end === undefined ? '' : `.${method}(${end})`))
    .join('');
}

/** zod 3 counts an emoji as two characters. */
function lengthCode({ min, max }: Interval = {}): string {
  const check = (sign: string, words: string, end: number | undefined): string =>
    end === undefined
      ? ''
      : `.refine((text) => [...text].length ${sign} ${end}, 'Expected ${words} ${end} characters')`;
  return check('>=', 'at least', min) + check('<=', 'at most', max);
}

/** For a schema that refers to itself, whose type TypeScript cannot infer. */
export function shapeText({ fields, open }: Shape): string {
  const members = fields.map(({ name, required, type }) =>
    required
      ? `${propertyName(name)}: ${typeText(type)}`
      : `${propertyName(name)}?: ${typeText(type)} | undefined`,
  );
  return multiline('{}', open ? [...members, '[field: string]: unknown'] : members);
}

function typeText(type: FieldType): string {
  switch (type.kind) {
    case 'any':
      return 'unknown';
    case 'boolean':
    case 'null':
    case 'string':
    case 'number':
      return type.kind;
    case 'integer':
      return 'number';
    case 'datetime':
    case 'date':
    case 'uuid':
    case 'url':
      return 'string';
    case 'enum':
    case 'numbers':
      return type.values.map(inline).join(' | ');
    case 'schema':
      return type.name;
    case 'list':
      return 'values' in type.item || type.item.kind === 'union'
        ? `(${typeText(type.item)})[]`
        : `${typeText(type.item)}[]`;
    case 'map':
      return `{ [key: string]: ${typeText(type.value)} }`;
    case 'object':
      return shapeText(type);
    case 'union':
      return type.options.map(typeText).join(' | ');
  }
}
