import { reach } from '../../compile/machine/reach.js';
import { type MachineDefinition, namesOf, nextStates, type Transition } from '../../compile/model.js';
import { ALWAYS, asksApproval, NEVER, namesGate, SOMETIMES, strengthOf } from './gates.js';

/**
 * Returns a test of whether a new move reaches its target with less approval than any old path from its source. If
 * there was no such path, it is measured against the other ways into the target.
 */
export function bypassFinder(
  before: MachineDefinition,
  columns: readonly string[],
): (move: Transition) => boolean {
  const gates = columns.filter(namesGate);
  const gateOf = ({ guard = '', details }: Transition): number =>
    Math.max(
      asksApproval(guard) ? SOMETIMES : NEVER,
      ...gates.map((property) => strengthOf(details[property] ?? '')),
    );
  if (before.transitions.every((move) => gateOf(move) === NEVER)) return () => false;
  const levels = [NEVER, SOMETIMES, ALWAYS].map((strength) =>
    levelOf(
      before,
      before.transitions.filter((move) => gateOf(move) <= strength),
    ),
  );
  return (move) => {
    const byPath = levels.findIndex((level) => level.reachedFrom(move.from).has(move.to));
    return gateOf(move) < (byPath >= 0 ? byPath : levels.findIndex((level) => level.entered.has(move.to)));
  };
}

/** Where some of a machine's moves lead. */
interface Level {
  readonly entered: ReadonlySet<string>;
  reachedFrom(state: string): ReadonlySet<string>;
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
