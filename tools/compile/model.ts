import type { Locate } from '../data/read.js';
import type { Value } from '../data/source.js';
import type { Place, Span } from '../diagnostics/diagnostic.js';
import type { Cell } from '../markdown/document.js';
import type { FindOccurrences } from './occurrences.js';

interface Named {
  readonly name: string;
  /** Where the block starts. */
  readonly place: Place;
}

/** Hand-written code that must agree with a definition. */
export interface Counterpart {
  readonly source: string;
  readonly locate: Locate;
}

export interface Member {
  readonly name: string;
  /** The name alone. */
  readonly span: Span;
}

export interface Column {
  readonly header: string;
  readonly property: string;
}

export interface TableRow extends Member {
  /** One for each of the table's `columns`. */
  readonly values: readonly Value[];
  readonly cells: readonly Cell[];
}

export interface TableDefinition extends Named {
  readonly kind: 'table';
  readonly key: Column;
  /** Every column but the key. */
  readonly columns: readonly Column[];
  readonly members: readonly TableRow[];
  readonly matches?: Counterpart;
}

export interface ListDefinition extends Named {
  readonly kind: 'list';
  readonly members: readonly Member[];
  readonly matches?: Counterpart;
}

export interface DataDefinition extends Named {
  readonly kind: 'data';
  readonly value: Value;
}

export interface Transition {
  readonly from: string;
  readonly to: string;
  readonly event?: string;
  readonly guard?: string;
  /** The row's other columns, by property name. */
  readonly details: Readonly<Record<string, string>>;
  readonly span: Span;
}

export interface MachineDefinition extends Named {
  readonly kind: 'machine';
  /** The states. */
  readonly members: readonly Member[];
  /** The table or list that names the states, if one does. */
  readonly statesFrom?: string;
  readonly initial: readonly string[];
  readonly terminal: readonly string[];
  /** If not, the terminal states are those with no exit. */
  readonly hasStatedTerminal: boolean;
  readonly goal?: readonly string[];
  readonly transitions: readonly Transition[];
  readonly matches?: Counterpart;
}

export const PRIMITIVES = ['string', 'number', 'integer', 'boolean', 'datetime', 'any', 'null'] as const;
export type Primitive = (typeof PRIMITIVES)[number];

export type FieldType =
  | { readonly kind: Primitive }
  | { readonly kind: 'enum'; readonly values: readonly string[]; readonly name?: string }
  | { readonly kind: 'schema'; readonly name: string }
  | { readonly kind: 'list'; readonly item: FieldType }
  | { readonly kind: 'union'; readonly options: readonly FieldType[] };

export interface Field extends Member {
  readonly type: FieldType;
  readonly required: boolean;
  readonly description?: string;
}

export interface SchemaDefinition extends Named {
  readonly kind: 'schema';
  readonly fields: readonly Field[];
  readonly open: boolean;
}

export type Scalar = string | number | boolean;

export interface Input extends Column {
  readonly values: readonly Scalar[];
  /** Whether it takes values beyond those listed. */
  readonly open: boolean;
  /** The definition that its values are members of. */
  readonly valuesFrom?: string;
}

export interface Rule {
  /** For each input, the values that match, or nothing if all do. */
  readonly when: readonly (readonly Scalar[] | undefined)[];
  readonly result: Scalar;
  readonly span: Span;
}

export interface ClassifierDefinition extends Named {
  readonly kind: 'classifier';
  readonly inputs: readonly Input[];
  readonly resultHeader: string;
  /** The definition that its results are members of. */
  readonly resultsFrom?: string;
  readonly rules: readonly Rule[];
  /** Whether some rule is known to match every input. */
  readonly total: boolean;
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

/** A model with what tools need to know of its sources. Checks and outputs take a plain `Model`. */
export interface CompiledModel extends Model {
  /** What could be read of the broken definitions that `definitions` lacks. */
  readonly partial: ReadonlyMap<string, Definition>;
  /** For each declared name, the other definitions that it names itself, whether or not they exist. */
  readonly dependencies: ReadonlyMap<string, ReadonlySet<string>>;
  /** Every name in the documents and in `define`. */
  readonly occurrences: FindOccurrences;
}

/** The definition in which the members of a set are written. */
export function ownerOf(set: NameSet): string {
  return (set.kind === 'machine' && set.statesFrom) || set.name;
}

export function namesOf({ members }: NameSet): string[] {
  return members.map(({ name }) => name);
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

/** Each state's distinct targets, in the order of the rows. */
export function nextStates(
  states: readonly string[],
  moves: readonly Pick<Transition, 'from' | 'to'>[],
): Map<string, Set<string>> {
  const next = new Map(states.map((state) => [state, new Set<string>()]));
  for (const { from, to } of moves) next.get(from)?.add(to);
  return next;
}
