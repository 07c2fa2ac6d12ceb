import type { Context } from '../kind.js';
import { valuesByName } from '../model.js';
import type { Declared, Named } from './declared.js';
import type { BoundaryEvent, MachineDefinition, Transition } from './definition.js';
import { expandStatements } from './expand.js';
import type { Meanings } from './mentions.js';
import type { MoveStatement } from './statement.js';
import { inferTerminal, statedTerminal, statesIn } from './terminal.js';

export function assemble(
  statements: readonly MoveStatement[],
  meanings: Meanings,
  declared: Declared,
  context: Context,
): MachineDefinition {
  const stated = statedTerminal(statements, meanings, declared);
  const assumed = stated ?? inferTerminal(statements, meanings, context);
  const transitions = expandStatements(statements, { meanings, declared, terminal: assumed, context });
  const states = [...meanings.states.keys()];
  const leaving = sourcesOf(transitions);
  const allowed = statements.filter(({ permission }) => permission === 'allowed');
  const entering = allowed.filter(({ from }) =>
    meanings.of.get(from)?.some(({ type }) => type === 'nothing'),
  );
  const ending = allowed.filter(({ to }) => to?.phrase.text === '[*]');
  const marked = new Set(entering.flatMap(({ to }) => statesIn(to, meanings)));
  return {
    kind: 'machine',
    name: context.name,
    place: context.place,
    members: membersOf(meanings, declared),
    statesFrom: declared.source?.name,
    initial: declared.initial ? namesIn(declared.initial) : [...marked],
    terminal: states.filter((state) => (stated ? stated.has(state) : !leaving.has(state))),
    hasStatedTerminal: stated !== undefined,
    goal: declared.goal && namesIn(declared.goal),
    transitions,
    creations: entering.flatMap((statement) => eventsOf(statement, statesIn(statement.to, meanings))),
    endings: ending.flatMap((statement) => eventsOf(statement, statesIn(statement.from, meanings))),
  };
}

function membersOf({ states }: Meanings, { source }: Declared): MachineDefinition['members'] {
  const values = valuesByName(source);
  return [...states].map(([name, span]) => {
    const number = values.get(name);
    return { name, span, ...(typeof number === 'number' && { number }) };
  });
}

function namesIn(states: readonly Named[]): string[] {
  return [...new Set(states.map(({ name }) => name))];
}

function sourcesOf(transitions: readonly Transition[]): Set<string> {
  return new Set(transitions.filter(({ from, to }) => from !== to).map(({ from }) => from));
}

function eventsOf(
  { events, guard, details, span }: MoveStatement,
  states: readonly string[],
): BoundaryEvent[] {
  return states.flatMap((state) => events.map(({ name: event }) => ({ state, event, guard, details, span })));
}
