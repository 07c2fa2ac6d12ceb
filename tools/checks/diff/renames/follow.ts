import type { ClassifierDefinition } from '../../../compile/classifier/definition.js';
import type { MachineDefinition } from '../../../compile/machine/definition.js';
import type { Definition, TableDefinition } from '../../../compile/model.js';
import type { Field, FieldType } from '../../../compile/schema/definition.js';
import { isList, type Value } from '../../../data/source.js';
import { mapFields, mapType } from './fields.js';

/** The new name of a member of a set. */
export type Follow = (set: string | undefined, member: string) => string;

/** The definition as if the members that it holds had always had their new names. */
export function followRenames(definition: Definition, follow: Follow): Definition {
  switch (definition.kind) {
    case 'list':
      return { ...definition, members: inMembers(definition.members, definition.name, follow) };
    case 'table':
      return inTable(definition, follow);
    case 'machine':
      return inMachine(definition, follow);
    case 'classifier':
      return inClassifier(definition, follow);
    case 'schema':
      return mapFields(definition, (field) => inField(field, follow));
    case 'data':
      return definition;
  }
}

function inMembers<Named extends { readonly name: string }>(
  members: readonly Named[],
  set: string,
  follow: Follow,
): Named[] {
  return members.map((member) => ({ ...member, name: follow(set, member.name) }));
}

function inValue(value: Value, set: string | undefined, follow: Follow): Value {
  if (isList(value)) return value.map((item) => inValue(item, set, follow));
  return typeof value === 'string' ? follow(set, value) : value;
}

function inField(field: Field, follow: Follow): Field {
  const type = mapType(field.type, (part) =>
    part.kind === 'enum' ? { ...part, values: part.values.map((value) => follow(part.name, value)) } : part,
  );
  if (field.default === undefined) return { ...field, type };
  return { ...field, type, default: inValue(field.default, setOf(type), follow) };
}

function setOf(type: FieldType): string | undefined {
  if (type.kind === 'list') return setOf(type.item);
  if (type.kind === 'union') return type.options.map(setOf).find(Boolean);
  return type.kind === 'enum' ? type.name : undefined;
}

function inTable(table: TableDefinition, follow: Follow): TableDefinition {
  const members = inMembers(table.members, table.name, follow).map((row) => ({
    ...row,
    values: row.values.map((value, index) => inValue(value, table.columns[index]?.valuesFrom, follow)),
  }));
  return { ...table, members };
}

function inMachine(machine: MachineDefinition, follow: Follow): MachineDefinition {
  const rename = (state: string): string => follow(machine.name, state);
  return {
    ...machine,
    members: inMembers(machine.members, machine.name, follow),
    initial: machine.initial.map(rename),
    terminal: machine.terminal.map(rename),
    goal: machine.goal?.map(rename),
    transitions: machine.transitions.map((move) => ({
      ...move,
      from: rename(move.from),
      to: rename(move.to),
    })),
    creations: machine.creations.map((one) => ({ ...one, state: rename(one.state) })),
    plainBoundaries: machine.plainBoundaries.map((one) => ({ ...one, state: rename(one.state) })),
    endings: machine.endings.map((one) => ({ ...one, state: rename(one.state) })),
  };
}

function inClassifier(classifier: ClassifierDefinition, follow: Follow): ClassifierDefinition {
  const { inputs, rules, resultsFrom } = classifier;
  const rename = <Test>(set: string | undefined, test: Test): Test | string =>
    typeof test === 'string' ? follow(set, test) : test;
  return {
    ...classifier,
    inputs: inputs.map((input) => ({
      ...input,
      values: input.values.map((value) => rename(input.valuesFrom, value)),
    })),
    rules: rules.map((rule) => ({
      ...rule,
      when: rule.when.map((tests, index) => tests?.map((test) => rename(inputs[index]?.valuesFrom, test))),
      result: rename(resultsFrom, rule.result),
    })),
  };
}
