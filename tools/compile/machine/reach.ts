import { namesOf } from '../model.js';
import { type MachineDefinition, nextStates } from './definition.js';

export type Graph = ReadonlyMap<string, ReadonlySet<string>>;

/** The starts, and every state that some path from one leads to. */
export function reach(graph: Graph, starts: readonly string[]): Set<string> {
  const reached = new Set(starts);
  for (const state of reached) for (const other of graph.get(state) ?? []) reached.add(other);
  return reached;
}

export function previousStates(machine: MachineDefinition): Graph {
  return nextStates(
    namesOf(machine),
    machine.transitions.map(({ from, to }) => ({ from: to, to: from })),
  );
}

/** Empty if no state is initial. */
export function unreachableOf(machine: MachineDefinition): string[] {
  if (machine.initial.length === 0) return [];
  const reached = reach(nextStates(namesOf(machine), machine.transitions), machine.initial);
  return namesOf(machine).filter((state) => !reached.has(state));
}

/** The states that are not terminal and can reach no goal. Empty for a machine that is never meant to end. */
export function trapsOf(machine: MachineDefinition): string[] {
  const goals = machine.goal ?? machine.terminal;
  if (goals.length === 0) return [];
  const safe = new Set([...reach(previousStates(machine), goals), ...machine.terminal]);
  return namesOf(machine).filter((state) => !safe.has(state));
}
