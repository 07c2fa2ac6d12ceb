import { quoteAll } from '../../diagnostics/wording.js';
import type { TableBlock } from '../../markdown/document.js';
import { findColumn, type Grid, readWholeRows } from '../cells/grid.js';
import { type Context, counterpartOf, type Kind, optionAt } from '../kind.js';
import { analyseMachine } from './analysis.js';
import { type Declared, type Named, readDeclared } from './declared.js';
import type { MachineDefinition, Transition } from './definition.js';
import { recordPredecessors, warnOfLostMoves, warnOfMergedStates } from './doubts.js';
import { expandStatements } from './expand.js';
import { type MoveStatement, refuseLayout, type TransitionTable } from './layouts/layout.js';
import { LAYOUTS } from './layouts/layouts.js';
import { declaredLookup } from './lexicon.js';
import { type Meanings, readMentions, reportUnknownState } from './mentions.js';
import { type MachineOptions, options } from './options.js';
import { inferTerminal, statedTerminal, statesIn } from './terminal.js';

export const machine: Kind<MachineOptions, TableBlock> = {
  name: 'machine',
  options,
  blocks: ['table'],
  compile(block, settings, context) {
    const grid = readWholeRows(block, context);
    const declared = readDeclared(settings, context);
    const table = grid && declared && transitionTableOf(grid, settings, declared, context);
    const statements = table ? readStatements(table, settings.layout) : [];
    if (!table || !declared || (statements.length === 0 && context.hasFailed())) return undefined;

    const meanings = readMentions(statements, declared, context);
    // A refused cell may have held the state that an option names.
    if (declared.states || !context.hasFailed()) verifyOptions(declared, meanings, context);
    const definition = {
      ...assemble(statements, meanings, declared, context),
      ...counterpartOf(settings.matches, context),
    };
    recordPredecessors(definition, table);
    if (!context.hasFailed() && definition.transitions.length === 0) {
      context.report(
        'definition-empty',
        block,
        `${context.name} allows no move`,
        'check the cells, or set `layout`.',
      );
    }
    if (context.hasFailed()) {
      context.keepPartial(definition);
      return undefined;
    }
    warnOfMergedStates(statements, definition, table);
    warnOfLostMoves(definition, table);
    analyseMachine(definition, meanings.states, context);
    return definition;
  },
};

function namesIn(states: readonly Named[]): string[] {
  return [...new Set(states.map(({ name }) => name))];
}

function transitionTableOf(
  grid: Grid,
  settings: MachineOptions,
  declared: Declared,
  context: Context,
): TransitionTable | undefined {
  let isComplete = grid.rows.length > 0;
  const named = (header: string | undefined, ...path: (string | number)[]) => {
    const column =
      header === undefined ? undefined : findColumn(grid, header, optionAt(context, ...path), context);
    isComplete &&= header === undefined || column !== undefined;
    return column;
  };
  const table: TransitionTable = {
    grid,
    from: named(settings.from, 'from'),
    to: settings.to?.flatMap((header, index) => named(header, 'to', index) ?? []),
    event: named(settings.event, 'event'),
    guard: named(settings.guard, 'guard'),
    allowed: settings.allowed === false ? false : named(settings.allowed, 'allowed'),
    blankFrom: settings.blankFrom,
    marks: settings.marks,
    declared: declaredLookup(declared),
    context,
  };
  return isComplete ? table : undefined;
}

function readStatements(table: TransitionTable, chosen: string | undefined): MoveStatement[] {
  const layout = LAYOUTS.find((one) => (chosen === undefined ? one.recognises(table) : one.name === chosen));
  if (layout) return layout.read(table);
  const headers = quoteAll(table.grid.columns.map(({ header }) => header));
  const help = `name the columns with \`from\` and \`to\`, or set \`layout\` to one of ${quoteAll(LAYOUTS.map(({ name }) => name))}.`;
  return refuseLayout(
    table,
    table.context.place,
    `the headers ${headers} do not show where the moves are`,
    help,
  );
}

function verifyOptions(declared: Declared, { states }: Meanings, context: Context): void {
  const { initial = [], terminal = [], goal = [], groups } = declared;
  for (const { name, at } of [...initial, ...terminal, ...goal, ...[...groups.values()].flat()]) {
    if (!states.has(name))
      reportUnknownState({ name, underline: at(), exact: at() }, states, declared, context);
  }
}

function assemble(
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
  return {
    kind: 'machine',
    name: context.name,
    place: context.place,
    members: [...meanings.states].map(([name, span]) => ({ name, span })),
    statesFrom: declared.source?.name,
    initial: declared.initial ? namesIn(declared.initial) : markedInitial(statements, meanings),
    terminal: states.filter((state) => (stated ? stated.has(state) : !leaving.has(state))),
    hasStatedTerminal: stated !== undefined,
    goal: declared.goal && namesIn(declared.goal),
    transitions,
  };
}

function sourcesOf(transitions: readonly Transition[]): Set<string> {
  return new Set(transitions.filter(({ from, to }) => from !== to).map(({ from }) => from));
}

function markedInitial(statements: readonly MoveStatement[], meanings: Meanings): string[] {
  const entering = statements.filter(
    ({ from, permission }) =>
      permission === 'allowed' && meanings.of.get(from)?.some(({ type }) => type === 'nothing'),
  );
  return [...new Set(entering.flatMap(({ to }) => statesIn(to, meanings)))];
}
