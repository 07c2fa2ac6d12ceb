import type { Value } from '../data/source.js';
import type { Cell } from '../markdown/document.js';
import type { ClassifierDefinition, Rule } from './classifier/definition.js';
import type { Column, DefinitionBase, Member } from './definition.js';
import type { MachineDefinition, Transition } from './machine/definition.js';
import type { Counterpart } from './matches.js';
import type { Occurrence } from './occurrences.js';
import type { Field, SchemaDefinition } from './schema/definition.js';

export interface TableRow extends Member {
  /** What the key stands for, if its column is typed as a number. */
  readonly number?: number;
  /** One for each of the table's `columns`. */
  readonly values: readonly Value[];
  readonly cells: readonly Cell[];
}

export interface TableDefinition extends DefinitionBase {
  readonly kind: 'table';
  readonly key: Column;
  /** Every column but the key. */
  readonly columns: readonly Column[];
  readonly members: readonly TableRow[];
  readonly matches?: Counterpart;
}

export interface ListDefinition extends DefinitionBase {
  readonly kind: 'list';
  readonly members: readonly Member[];
  readonly matches?: Counterpart;
}

export interface DataDefinition extends DefinitionBase {
  readonly kind: 'data';
  readonly value: Value;
}

/** What a case can exercise. A row with a wildcard or a list holds several moves. */
export type Part = Transition | Field | Rule;

/** A definition that is a closed set of names. */
export type NameSet = TableDefinition | ListDefinition | MachineDefinition;
export type Definition = NameSet | DataDefinition | SchemaDefinition | ClassifierDefinition;

export interface Model {
  /** In the order of files, then lines. */
  readonly definitions: ReadonlyMap<string, Definition>;
  /** The kind of every declared name, compiled or not. */
  readonly declared: ReadonlyMap<string, string>;
  /** Declared, but not read in full. Their faults are reported once, so other steps pass over them. */
  readonly broken: ReadonlySet<string>;
}

export interface Summary {
  readonly name: string;
  readonly file: string;
  readonly line: number;
  /** The `source` of its `matches`, which is empty if that has `env` instead. */
  readonly counterpart?: string;
  /** Whether it is a machine that matches another. */
  readonly hasOriginal: boolean;
}

/** A model with what tools need to know of its sources. Checks and outputs take a plain `Model`. */
export interface CompiledModel extends Model {
  /** One for each of `definitions`, in its order. Asking for a definition may compile it, and this never does. */
  readonly summaries: readonly Summary[];
  /** What could be read of the broken definitions that `definitions` lacks. */
  readonly partial: ReadonlyMap<string, Definition>;
  /** For each declared name, the other definitions that it names itself, whether or not they exist. */
  readonly dependencies: ReadonlyMap<string, ReadonlySet<string>>;
  /** The names in these declarations and their blocks, or in all. It compiles each of them. */
  readonly occurrences: (declarations?: readonly string[]) => readonly Occurrence[];
}

/** The machines that name one of these definitions, found without compiling any. */
export function machinesUsing(names: readonly string[], { declared, dependencies }: CompiledModel): string[] {
  const machines = [...declared.keys()].filter((name) => declared.get(name) === 'machine');
  return machines.filter((machine) =>
    [...(dependencies.get(machine) ?? [])].some((one) => names.includes(one)),
  );
}

/** The definition in which the members of a set are written. */
export function ownerOf(set: NameSet): string {
  return (set.kind === 'machine' && set.statesFrom) || set.name;
}

export function namesOf({ members }: NameSet): string[] {
  return members.map(({ name }) => name);
}

/** What each name stands for in data and in generated code: itself, or a number. */
export function valuesByName(set: NameSet | undefined): Map<string, string | number> {
  if (set?.kind === 'list') return new Map(set.members.map(({ name }) => [name, name]));
  return new Map(set?.members.map(({ name, number }) => [name, number ?? name]));
}

export function isNameSet(definition: Definition): definition is NameSet {
  switch (definition.kind) {
    case 'table':
    case 'list':
    case 'machine':
      return true;
    case 'data':
    case 'schema':
    case 'classifier':
      return false;
  }
}
