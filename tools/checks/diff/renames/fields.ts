import type { Field, FieldType, Shape } from '../../../compile/schema/definition.js';
import { describeType, optionsOf, partsOf } from '../../../compile/schema/types.js';
import { type Difference, renamed } from '../change.js';
import { type Evidence, evidenceOf, findRenames } from './evidence.js';
import { type Fact, fact, factsOfCell, rarityTest } from './facts.js';

/** The old shape with the new names of its fields at every depth, and a change for each. */
export function alignFields<Old extends Shape>(
  before: Old,
  after: Shape,
): { shape: Old; renames: Difference[] } {
  const differences: Difference[] = [];
  const inShape = <Own extends Shape>(own: Own, other: Shape, lead: string): Own => {
    const renames = findRenames(evidenceIn(own, other), evidenceIn(other, own));
    const counterparts = new Map(other.fields.map((field) => [field.name, field]));
    const fields = own.fields.map((field) => {
      const counterpart = counterparts.get(renames.get(field.name) ?? field.name);
      if (!counterpart) return field;
      const { name, type, span } = counterpart;
      if (name !== field.name) differences.push(renamed(span, 'field', lead + field.name, lead + name));
      return { ...field, name, type: inType(field.type, type, lead + name) };
    });
    return { ...own, fields };
  };
  const inType = (own: FieldType, other: FieldType, path: string): FieldType => {
    const alike = optionsOf(other).find(({ kind }) => kind === own.kind);
    if (own.kind === 'union')
      return { ...own, options: own.options.map((option) => inType(option, other, path)) };
    if (own.kind === 'object' && alike?.kind === 'object') return inShape(own, alike, `${path}.`);
    if (own.kind === 'list' && alike?.kind === 'list')
      return { ...own, item: inType(own.item, alike.item, `${path}[]`) };
    return own;
  };
  return { shape: inShape(before, after, ''), renames: differences };
}

function evidenceIn({ fields }: Shape, other: Shape): Evidence {
  const isRareType = rarityTest(
    fields.filter(({ type }) => isParticular(type)).map(({ type }) => describeType(type)),
  );
  const isRare = rarityTest(fields.map(({ description = '' }) => description));
  const factsOf = ({ type, required, description = '', default: fallback }: Field): Fact[] => {
    const inner = partsOf(type).flatMap((part) => (part.kind === 'object' ? part.fields : []));
    return [
      fact(isRareType(describeType(type)), 'type', describeType(type)),
      fact(false, 'required', required),
      ...factsOfCell(isRare(description), ['description'], description),
      ...(fallback === undefined ? [] : [fact(false, 'default', fallback)]),
      ...inner.map(({ name }) => fact(inner.length > 1, 'holds', name)),
    ];
  };
  const facts = new Map(fields.map((field) => [field.name, field]));
  const namesIn = (shape: Shape): string[] => shape.fields.map(({ name }) => name);
  return evidenceOf([...facts.keys()], namesIn(other), (name) => {
    const field = facts.get(name);
    return field ? factsOf(field) : [];
  });
}

function isParticular(type: FieldType): boolean {
  return partsOf(type).some((part) => 'values' in part || part.kind === 'schema');
}

/** The shape with each field replaced, at every depth. */
export function mapFields<Own extends Shape>(shape: Own, replace: (field: Field) => Field): Own {
  const within = (type: FieldType): FieldType => (type.kind === 'object' ? mapFields(type, replace) : type);
  return {
    ...shape,
    fields: shape.fields.map((field) => replace({ ...field, type: mapType(field.type, within) })),
  };
}

/** Replaces the innermost types of lists, maps and unions. */
export function mapType(type: FieldType, replace: (type: FieldType) => FieldType): FieldType {
  if (type.kind === 'list') return { ...type, item: mapType(type.item, replace) };
  if (type.kind === 'map') return { ...type, value: mapType(type.value, replace) };
  if (type.kind === 'union')
    return { ...type, options: type.options.map((option) => mapType(option, replace)) };
  return replace(type);
}
