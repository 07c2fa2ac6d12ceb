import type { Span } from '../../diagnostics/diagnostic.js';
import type { DefinitionBase, Member } from '../definition.js';
import type { Counterpart } from '../matches.js';

export interface Transition {
  readonly from: string;
  readonly to: string;
  readonly event?: string;
  readonly guard?: string;
  /** The row's other columns, by property name. */
  readonly details: Readonly<Record<string, string>>;
  /** What stands in parentheses beside its states, so that `diff` can compare it. One for each row that differs. */
  readonly notes?: readonly string[];
  readonly span: Span;
}

/** An event that brings a thing into an initial state, or ends it in a terminal one. */
export interface BoundaryEvent extends Omit<Transition, 'from' | 'to'> {
  readonly state: string;
  readonly event: string;
}

/** A row that starts or ends a thing and names no event. Its conditions are kept, so that `diff` can compare them. */
export interface PlainBoundary extends Omit<BoundaryEvent, 'event'> {
  readonly role: 'initial' | 'terminal';
}

export interface MachineDefinition extends DefinitionBase {
  readonly kind: 'machine';
  /** The states. Each has a number if they are the keys of a table whose keys are numbers. */
  readonly members: readonly (Member & { readonly number?: number })[];
  /** The table or list that names the states, if one does. */
  readonly statesFrom?: string;
  readonly initial: readonly string[];
  readonly terminal: readonly string[];
  /** If not, the terminal states are those with no exit. */
  readonly hasStatedTerminal: boolean;
  readonly goal?: readonly string[];
  readonly transitions: readonly Transition[];
  readonly creations: readonly BoundaryEvent[];
  readonly endings: readonly BoundaryEvent[];
  readonly plainBoundaries: readonly PlainBoundary[];
  readonly matches?: Counterpart;
  /** The machine that `matches` names, in place of code. */
  readonly original?: { readonly name: string; readonly isSubset: boolean };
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
