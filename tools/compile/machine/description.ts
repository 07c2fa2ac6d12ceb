import type { MachineDefinition } from './definition.js';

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
}

export function describeMachine({
  members,
  initial,
  terminal,
  transitions,
}: MachineDefinition): MachineDescription {
  return {
    states: members.map(({ name }) => name),
    initial,
    terminal,
    transitions: transitions.map(({ details, span, ...move }) => ({ ...move, ...details, line: span.line })),
  };
}
