import { type MachineDefinition, nextStates, type Transition } from '../../compile/machine/definition.js';
import { reach } from '../../compile/machine/reach.js';
import { namesOf } from '../../compile/model.js';
import { ALWAYS, approvalOf, NEVER, SOMETIMES } from './gates.js';

/** Returns a search for the state that a new move lets a path reach with less approval than before, if there is one. */
export function bypassFinder(
  before: MachineDefinition,
  after: MachineDefinition,
): (move: Transition) => string | undefined {
  const gated = before.transitions.filter((move) => approvalOf(move) !== NEVER);
  if (gated.length === 0) return () => undefined;
  const [old, fresh] = [levelsOf(before), levelsOf(after)];
  const gates = gated.map(({ from, to }) => ({ from, to, needed: costOf(old, from, to) }));
  return (move) => {
    const approval = approvalOf(move);
    const byPath = costOf(old, move.from, move.to);
    // With no old path to measure it by, a move is measured against the other ways into its target.
    const byEntry = old.findIndex(({ entered }) => entered.has(move.to));
    if (approval < (Number.isFinite(byPath) ? byPath : byEntry)) return move.to;
    if (approval >= byPath) return undefined;
    // It may also be one step of a longer way round a gate.
    return gates.find(
      ({ from, to, needed }) =>
        Math.max(costOf(fresh, from, move.from), approval, costOf(fresh, move.to, to)) < needed,
    )?.to;
  };
}

/** Returns a test of whether a state could be reached from the start only with approval. */
export function gatedStateFinder(machine: MachineDefinition): (state: string) => boolean {
  const levels = levelsOf(machine);
  return (state) => {
    const cost = Math.min(...machine.initial.map((start) => costOf(levels, start, state)));
    return cost > NEVER && Number.isFinite(cost);
  };
}

/** Where the moves that need at most some approval lead. */
interface Level {
  readonly entered: ReadonlySet<string>;
  reachedFrom(state: string): ReadonlySet<string>;
}

/** The least approval with which any path joins two states, or infinity if none does. */
function costOf(levels: readonly Level[], from: string, to: string): number {
  const cost = levels.findIndex((level) => level.reachedFrom(from).has(to));
  return cost < 0 ? Number.POSITIVE_INFINITY : cost;
}

function levelsOf(machine: MachineDefinition): Level[] {
  const approvals = machine.transitions.map(approvalOf);
  return [NEVER, SOMETIMES, ALWAYS].map((strength) =>
    levelOf(
      machine,
      machine.transitions.filter((_move, index) => (approvals[index] ?? NEVER) <= strength),
    ),
  );
}

function levelOf(machine: MachineDefinition, moves: readonly Transition[]): Level {
  const next = nextStates(namesOf(machine), moves);
  const reached = new Map<string, Set<string>>();
  return {
    entered: new Set([
      ...machine.initial,
      ...moves.filter(({ from, to }) => from !== to).map(({ to }) => to),
    ]),
    reachedFrom(state) {
      const states = reached.get(state) ?? reach(next, [state]);
      reached.set(state, states);
      return states;
    },
  };
}
