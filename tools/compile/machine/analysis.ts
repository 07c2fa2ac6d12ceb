import type { Place, Span } from '../../diagnostics/diagnostic.js';
import { quote, quoteAll } from '../../diagnostics/wording.js';
import type { Context } from '../kind.js';
import { namesOf } from '../model.js';
import { type MachineDefinition, nextStates } from './definition.js';
import { previousStates, trapsOf, unreachableOf } from './reach.js';

type Places = ReadonlyMap<string, Span | Place>;

/** Warns of what is legal, yet rarely meant. */
export function analyseMachine(machine: MachineDefinition, places: Places, context: Context): void {
  reportUnreachable(machine, places, context);
  reportTraps(machine, places, context);
  reportTerminalExits(machine, context);
  reportAmbiguousEvents(machine, context);
}

function reportUnreachable(machine: MachineDefinition, places: Places, context: Context): void {
  const previous = previousStates(machine);
  for (const state of unreachableOf(machine)) {
    const sources = [...(previous.get(state) ?? [])].filter((source) => source !== state);
    const reason = sources.length > 0 ? `only ${quoteAll(sources)} can enter it` : 'no move enters it';
    const message = `${quote(state)} cannot be reached from ${quoteAll(machine.initial)}: ${reason}`;
    const help = 'add a move into it, list it under `initial`, or remove it.';
    context.report('state-unreachable', places.get(state) ?? context.place, message, help);
  }
}

function reportTraps(machine: MachineDefinition, places: Places, context: Context): void {
  const next = nextStates(namesOf(machine), machine.transitions);
  const goal = machine.goal ? quoteAll(machine.goal) : 'a terminal state';
  for (const state of trapsOf(machine)) {
    const exits = [...(next.get(state) ?? [])].filter((exit) => exit !== state);
    const reason = exits.length > 0 ? `its only exits are ${quoteAll(exits)}` : 'no move leaves it';
    const message = `${quote(state)} can never reach ${goal}: ${reason}`;
    const help = 'add a move that leads on, or mark the state as terminal.';
    context.report('state-trap', places.get(state) ?? context.place, message, help);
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
      { related: [{ at: first.span, message: `it leads to ${quote(first.to)} here` }] },
    );
  }
}
