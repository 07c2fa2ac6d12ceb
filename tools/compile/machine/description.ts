import type { BoundaryEvent, MachineDefinition } from './definition.js';

interface BoundaryDescription {
  readonly state: string;
  readonly event: string;
  readonly guard?: string;
  readonly line: number;
}

/** What `inspect` shows of a machine. */
export interface MachineDescription {
  readonly states: readonly string[];
  readonly initial: readonly string[];
  readonly terminal: readonly string[];
  readonly transitions: readonly {
    readonly from: string;
    readonly to: string;
    readonly event?: string;
    readonly guard?: string;
    readonly line: number;
  }[];
  /** The events that lead into an initial state, if any is named. */
  readonly creations?: readonly BoundaryDescription[];
  /** The events that lead out of a terminal state to `[*]`, if any is named. */
  readonly endings?: readonly BoundaryDescription[];
}

export function describeMachine({
  members,
  initial,
  terminal,
  transitions,
  creations,
  endings,
}: MachineDefinition): MachineDescription {
  return {
    states: members.map(({ name }) => name),
    initial,
    terminal,
    transitions: transitions.map(({ details, notes, span, ...move }) => ({
      ...move,
      ...details,
      line: span.line,
    })),
    ...(creations.length > 0 && { creations: creations.map(describeBoundary) }),
    ...(endings.length > 0 && { endings: endings.map(describeBoundary) }),
  };
}

function describeBoundary({ details, notes, span, ...event }: BoundaryEvent): BoundaryDescription {
  return { ...details, ...event, line: span.line };
}
