import type { Definition, Model } from '../../../compile/model.js';
import { describeType, pathsOf } from '../../../compile/schema/types.js';
import { evidenceOf, findRenames, type Renames } from './evidence.js';
import { type Fact, fact } from './facts.js';
import { mapFields, mapType } from './fields.js';
import { leavesOf } from './keys.js';

export function findRenamedDefinitions(before: Model, after: Model): Renames {
  const evidence = ({ definitions }: Model, other: Model) =>
    evidenceOf([...definitions.keys()], [...other.definitions.keys()], (name) =>
      factsOf(definitions.get(name)),
    );
  return findRenames(evidence(before, after), evidence(after, before));
}

/** Two definitions that hold one and the same thing, such as the number 3, may well be unrelated. */
function factsOf(definition: Definition | undefined): Fact[] {
  const contents = definition ? contentsOf(definition) : [];
  return contents.map((part) => fact(contents.length > 1, part));
}

function contentsOf(definition: Definition): unknown[] {
  switch (definition.kind) {
    case 'list':
    case 'table':
      return definition.members.map(({ name }) => ['value', name]);
    case 'machine':
      return [
        ...definition.members.map(({ name }) => ['state', name]),
        ...definition.transitions.map(({ from, to }) => ['move', from, to]),
      ];
    case 'schema':
      return pathsOf(definition).flatMap(({ name, field }) => [
        ['field', name],
        ['type', name, describeType(field.type)],
      ]);
    case 'classifier':
      return [
        ...definition.inputs.map(({ property }) => ['input', property]),
        ...definition.rules.map(({ when, result }) => ['rule', when, result]),
      ];
    case 'data':
      return leavesOf(definition.value);
  }
}

/** The model as if its definitions had always had their new names. */
export function renameDefinitions(model: Model, renames: Renames): Model {
  if (renames.size === 0) return model;
  const renamed = [...model.definitions.values()].map((one) =>
    renameIn(one, (name) => renames.get(name) ?? name),
  );
  return { ...model, definitions: new Map(renamed.map((one) => [one.name, one])) };
}

function renameIn(old: Definition, rename: (name: string) => string): Definition {
  const definition = { ...old, name: rename(old.name) };
  const retyped = <Typed extends { readonly valuesFrom?: string }>(column: Typed): Typed => ({
    ...column,
    valuesFrom: column.valuesFrom && rename(column.valuesFrom),
  });
  switch (definition.kind) {
    case 'table':
      return { ...definition, key: retyped(definition.key), columns: definition.columns.map(retyped) };
    case 'machine':
      return { ...definition, statesFrom: definition.statesFrom && rename(definition.statesFrom) };
    case 'classifier': {
      const { inputs, resultsFrom } = definition;
      return { ...definition, inputs: inputs.map(retyped), resultsFrom: resultsFrom && rename(resultsFrom) };
    }
    case 'schema':
      return mapFields(definition, (field) => ({
        ...field,
        type: mapType(field.type, (type) =>
          'name' in type && type.name ? { ...type, name: rename(type.name) } : type,
        ),
      }));
    case 'list':
    case 'data':
      return definition;
  }
}
