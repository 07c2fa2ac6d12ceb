import type { Context } from '../kind.js';
import { valuesByName } from '../model.js';
import type { Declared, Named } from './declared.js';
import type { BoundaryEvent, MachineDefinition, PlainBoundary, Transition } from './definition.js';
import { expandStatements } from './expand.js';
import type { Meanings } from './mentions.js';
import { noteBeside, notesOf } from './notes.js';
import type { Mention, MoveStatement } from './statement.js';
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
    creations: entering.flatMap((statement) => eventsOf(statement, statement.to, meanings)),
    endings: ending.flatMap((statement) => eventsOf(statement, statement.from, meanings)),
    plainBoundaries: [
      ...entering.flatMap((statement) => plainOf('initial', statement, statement.to, meanings)),
      ...ending.flatMap((statement) => plainOf('terminal', statement, statement.from, meanings)),
    ],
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

function boundariesOf(
  { guard, details, note, span }: MoveStatement,
  mention: Mention | undefined,
  meanings: Meanings,
): Omit<BoundaryEvent, 'event'>[] {
  if (!mention) return [];
  const states = meanings.of.get(mention)?.filter((meaning) => meaning.type === 'state') ?? [];
  return states.map(({ name, written }) => ({
    state: name,
    guard,
    details,
    ...notesOf(noteBeside(written, mention), note),
    span,
  }));
}

function eventsOf(
  statement: MoveStatement,
  mention: Mention | undefined,
  meanings: Meanings,
): BoundaryEvent[] {
  return boundariesOf(statement, mention, meanings).flatMap(({ state, ...rest }) =>
    statement.events.map(({ name }) => ({ state, event: name, ...rest })),
  );
}

function plainOf(
  role: PlainBoundary['role'],
  statement: MoveStatement,
  mention: Mention | undefined,
  meanings: Meanings,
): PlainBoundary[] {
  return statement.events.length > 0
    ? []
    : boundariesOf(statement, mention, meanings).map((one) => ({ role, ...one }));
}
