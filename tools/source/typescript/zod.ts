import type * as Babel from '@babel/types';
import {
  childrenOf,
  entriesOf,
  type FieldTraits,
  literalOf,
  needed,
  orComputed,
  overridden,
  type Property,
  type Static,
} from '../static.js';
import { computedFault } from '../unreadable.js';
import { textOf } from './module.js';
import { positionOf, readPart, refuseComputed, type Scope, stepsOf } from './scope.js';

/** One call in a chain. Its arguments are read only if they are needed, since most are functions. */
interface Step {
  readonly name: string;
  argument(index: number): Static | undefined;
  /** A schema of which nothing more is known, such as that of a string. */
  readonly opaque: Static;
}

type Schema = Static & { readonly field: FieldTraits };

/** These leave the fields or the values as they are. */
const KEEPS_MEMBERS =
  /^(?:refine|superRefine|check|strict|strip|passthrough|loose|catchall|readonly|brand|meta|openapi|register|transform|overwrite|pipe|nullable|min|max|length|nonempty)$/;

/** A schema is read as what it accepts: an object as an interface, an enum as a list. Undefined for another call. */
export function readZodCall(node: Babel.CallExpression, outer: Scope): Static | undefined {
  const { callee } = node;
  if (callee.type !== 'MemberExpression' || callee.property.type !== 'Identifier') return undefined;
  const scope: Scope = { ...outer, meaning: 'value' };
  const { place, ...jsdoc } = positionOf(scope, node);
  const step: Step = {
    name: callee.property.name,
    argument: (index) => node.arguments[index] && readPart(node.arguments[index], scope),
    opaque: { place, shape: 'computed', fault: computedFault(place, textOf(scope.module, node)) },
  };
  const isRoot = /^(?:z|zod)$/.test(stepsOf(callee)?.[0] ?? '');
  const owner = isRoot ? undefined : readPart(callee.object, scope);
  if (owner && !owner.field && !/^(?:optional|nullish|default)$/.test(step.name)) return undefined;
  // A helper of the user's own may build a schema: all that is known of it is what its chain says.
  const schema = owner ? refine({ field: { type: 'unknown' }, ...owner }, step) : create(step);
  return schema ? { ...schema, place, ...(jsdoc.comment && jsdoc) } : refuseComputed(scope, node);
}

function create(step: Step): Schema {
  const { name, argument, opaque } = step;
  const field: FieldTraits = { type: name, isOptional: false, default: 'none' };
  if (/^(?:optional|nullable|array|preprocess)$/.test(name)) return wrap(step, field);
  const first = /^(?:\w*[oO]bject|enum|nativeEnum|literal|union)$/.test(name) ? argument(0) : undefined;
  const unknown = first?.shape === 'computed' && !first.field ? first : opaque;
  if (/object$/i.test(name))
    return { ...((first && objectOf(first)) ?? unknown), field: { ...field, type: 'object' } };
  const choices = first && choicesOf(name, first);
  if (choices) return { ...choices, field: { ...field, type: describeChoices(choices) } };
  const isPlain =
    !/^(?:any|unknown|undefined|void|lazy|custom|union|pipe|_default|prefault|catch|nullish)$/.test(name);
  return { ...unknown, field: isPlain ? field : { type: name } };
}

/** `z.optional(inner)` and its like. */
function wrap({ name, argument, opaque }: Step, plain: FieldTraits): Schema {
  const inner = argument(name === 'preprocess' ? 1 : 0) ?? opaque;
  const field = inner.field ?? { type: 'unknown' };
  if (name === 'array') return { ...inner, field: { ...plain, type: `${field.type}[]` } };
  return { ...inner, field: name === 'optional' ? { ...field, isOptional: true } : field };
}

function choicesOf(name: string, argument: Static): Static | undefined {
  const { place } = argument;
  if (name === 'literal' && argument.shape === 'scalar') return { place, shape: 'list', items: [argument] };
  if (name !== 'union') {
    if (argument.shape === 'object') return { ...argument, shape: 'enum' };
    return argument.shape === 'enum' || argument.shape === 'list' ? argument : undefined;
  }
  const options = childrenOf(argument);
  const areChoices =
    options.length > 0 &&
    options.every(({ shape, field }) => shape === 'list' && field?.isOptional === false);
  return areChoices ? { place, shape: 'list', items: options.flatMap(childrenOf) } : undefined;
}

function describeChoices(choices: Static): string {
  return childrenOf(choices)
    .map((choice) => JSON.stringify(literalOf(choice)))
    .join(' | ');
}

function objectOf(shape: Static): Static | undefined {
  if (shape.shape === 'interface') return shape;
  const properties = entriesOf(shape)?.map(
    ({ key, value, ...position }): Property => ({
      ...position,
      comment: position.comment ?? value.comment,
      name: key,
      type: 'unknown',
      ...value.field,
      readType: () => value,
    }),
  );
  return properties && { place: shape.place, shape: 'interface', properties };
}

function refine(schema: Schema, step: Step): Schema | undefined {
  const { name, argument, opaque } = step;
  const withField = (change: Partial<FieldTraits>): Schema => ({
    ...schema,
    field: { ...schema.field, ...change },
  });
  if (name === 'optional' || name === 'nullish') return withField({ isOptional: true });
  if (name === 'nonoptional') return withField({ isOptional: false });
  if (name === 'default' || name === 'prefault') return withField({ isOptional: true, default: argument(0) });
  if (name === 'catch')
    return withField({
      isOptional: true,
      default: schema.field.default === 'none' ? argument(0) : schema.field.default,
    });
  if (name === 'array')
    return withField({ type: `${schema.field.type}[]`, isOptional: false, default: 'none' });
  if (name === 'describe') return { ...schema, comment: literalOf(argument(0))?.toString() };
  if (/^(?:safeP|p)arse/.test(name)) return undefined;
  if (name === 'or')
    return {
      ...opaque,
      field: {
        ...schema.field,
        type: 'union',
        isOptional: schema.field.isOptional || argument(0)?.field?.isOptional,
      },
    };
  if (KEEPS_MEMBERS.test(name) || schema.shape === 'computed') return schema;
  return { ...orComputed(opaque.place, () => reshape(schema, step) ?? opaque), field: schema.field };
}

function reshape(schema: Schema, { name, argument }: Step): Static | undefined {
  const first = argument(0);
  const given = first && needed(first);
  if (schema.shape === 'list' && given && (name === 'extract' || name === 'exclude')) {
    const chosen = childrenOf(given).map((item) => literalOf(needed(item)));
    return {
      ...schema,
      items: schema.items.filter((item) => chosen.includes(literalOf(item)) === (name === 'extract')),
    };
  }
  const properties = schema.shape === 'interface' ? reshapeObject(schema.properties, name, given) : undefined;
  return properties && { place: schema.place, shape: 'interface', properties };
}

function reshapeObject(
  properties: readonly Property[],
  name: string,
  given: Static | undefined,
): Property[] | undefined {
  if (/^(?:extend|safeExtend|merge|and)$/.test(name)) {
    const added = given && objectOf(given);
    return added?.shape === 'interface' ? overridden(properties, added.properties) : undefined;
  }
  const mask =
    given &&
    entriesOf(given)
      ?.filter(({ value }) => literalOf(needed(value)) === true)
      .map(({ key }) => key);
  const isChosen = (property: Property): boolean => mask?.includes(property.name) ?? true;
  if (name === 'pick' || name === 'omit')
    return properties.filter((property) => isChosen(property) === (name === 'pick'));
  if (name === 'partial' || name === 'required')
    return properties.map((property) =>
      isChosen(property) ? { ...property, isOptional: name === 'partial' } : property,
    );
  return undefined;
}

/** `Schema.shape`, `Choice.options` and `Choice.enum`. */
export function zodMember(schema: Static, key: string): Static | undefined {
  const { place } = schema;
  if (key === 'options' && schema.shape !== 'interface')
    return { place, shape: 'list', items: childrenOf(needed(schema)) };
  if (key === 'enum' && schema.shape === 'list')
    return {
      place,
      shape: 'enum',
      entries: schema.items.map((value) => ({
        place: value.place,
        key: String(literalOf(needed(value))),
        value,
      })),
    };
  if (key !== 'shape' || schema.shape !== 'interface') return undefined;
  const entries = schema.properties.flatMap(
    ({ name, readType, type, isOptional, default: given, ...position }) =>
      readType
        ? { ...position, key: name, value: { ...readType(), field: { type, isOptional, default: given } } }
        : [],
  );
  return { place, shape: 'object', entries };
}
