import type { Place, Span } from '../../diagnostics/diagnostic.js';
import { quote, quoteAll } from '../../diagnostics/wording.js';
import type { Context } from '../kind.js';
import { type MachineDefinition, nextStates } from '../model.js';

type Graph = ReadonlyMap<string, ReadonlySet<string>>;
type Places = ReadonlyMap<string, Span | Place>;

/** Warns of what is legal, yet rarely meant. */
export function analyseMachine(
  machine: MachineDefinition,
  goal: readonly string[] | undefined,
  places: Places,
  context: Context,
): void {
  const states = [...places.keys()];
  const next = nextStates(states, machine.transitions);
  const previous = nextStates(
    states,
    machine.transitions.map(({ from, to }) => ({ from: to, to: from })),
  );
  reportUnreachable(machine, next, previous, places, context);
  reportTraps(machine, goal, next, previous, places, context);
  reportTerminalExits(machine, context);
  reportAmbiguousEvents(machine, context);
}

function reach(graph: Graph, starts: readonly string[]): Set<string> {
  const reached = new Set(starts);
  for (const state of reached) for (const other of graph.get(state) ?? []) reached.add(other);
  return reached;
}

function reportUnreachable(
  { initial }: MachineDefinition,
  next: Graph,
  previous: Graph,
  places: Places,
  context: Context,
): void {
  if (initial.length === 0) return;
  const reached = reach(next, initial);
  for (const [state, place] of [...places].filter(([name]) => !reached.has(name))) {
    const sources = [...(previous.get(state) ?? [])].filter((source) => source !== state);
    const reason = sources.length > 0 ? `only ${quoteAll(sources)} can enter it` : 'no move enters it';
    const message = `${quote(state)} cannot be reached from ${quoteAll(initial)}: ${reason}`;
    context.report(
      'state-unreachable',
      place,
      message,
      'add a move into it, list it under `initial`, or remove it.',
    );
  }
}

function reportTraps(
  { terminal }: MachineDefinition,
  goal: readonly string[] | undefined,
  next: Graph,
  previous: Graph,
  places: Places,
  context: Context,
): void {
  const goals = goal ?? terminal;
  if (goals.length === 0) return;
  const safe = new Set([...reach(previous, goals), ...terminal]);
  for (const [state, place] of [...places].filter(([name]) => !safe.has(name))) {
    const exits = [...(next.get(state) ?? [])].filter((exit) => exit !== state);
    const reason = exits.length > 0 ? `its only exits are ${quoteAll(exits)}` : 'no move leaves it';
    const message = `${quote(state)} can never reach ${goal ? quoteAll(goal) : 'a terminal state'}: ${reason}`;
    context.report('state-trap', place, message, 'add a move that leads on, or mark the state as terminal.');
  }
}

function reportTerminalExits({ terminal, transitions }: MachineDefinition, context: Context): void {
  const unreported = new Set(terminal);
  for (const { from, to, span } of transitions) {
    if (from === to || !unreported.delete(from)) continue;
    const help =
      'remove the move, write "any non-terminal state" for a wildcard, or stop calling the state terminal.';
    context.report('terminal-exit', span, `${quote(from)} is terminal, yet moves to ${quote(to)}`, help);
  }
}

function reportAmbiguousEvents({ transitions }: MachineDefinition, context: Context): void {
  const firsts = new Map<string, (typeof transitions)[number]>();
  for (const move of transitions) {
    if (move.event === undefined || move.guard !== undefined) continue;
    const key = JSON.stringify([move.from, move.event]);
    const first = firsts.get(key) ?? move;
    firsts.set(key, first);
    if (first.to === move.to) continue;
    const targets = `${quote(first.to)} (line ${first.span.line}) and ${quote(move.to)}`;
    const message = `in ${quote(move.from)}, ${quote(move.event)} leads to both ${targets}`;
    context.report(
      'event-ambiguous',
      move.span,
      message,
      'say which applies in a Guard column, or name that column with `guard`.',
    );
  }
}
