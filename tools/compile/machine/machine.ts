import type { Context, Kind } from '../kind.js';
import { analyseMachine } from './analysis.js';
import { readArrowList } from './arrow-list.js';
import { assemble } from './assemble.js';
import { MACHINE_BLOCKS, type MachineBlock, refuseIdleOptions } from './blocks.js';
import { type Declared, readDeclared } from './declared.js';
import { readDiagram } from './diagram/diagram.js';
import {
  recordPredecessors,
  warnOfLostMoves,
  warnOfMergedStates,
  warnOfPatterns,
  warnOfSplitStates,
} from './doubts.js';
import { recordEvents } from './event-names.js';
import { verifyForbiddenTargets } from './forbidden-targets.js';
import { refuseForbiddenMoves } from './inversion.js';
import type { TransitionTable } from './layouts/layout.js';
import { readTable, transitionTableOf } from './layouts/table.js';
import { declaredLookup } from './lexicon.js';
import { type Meanings, readMentions, reportUnknownState } from './mentions.js';
import { type MachineOptions, options } from './options.js';
import { matchesOf } from './original.js';
import { warnOfLostEvents, warnOfRemarks, warnOfTerminalMarkers } from './remarks.js';
import type { MoveStatement, Reading } from './statement.js';

export const machine: Kind<MachineOptions, MachineBlock> = {
  name: 'machine',
  options,
  blocks: MACHINE_BLOCKS,
  compile(block, settings, context) {
    refuseIdleOptions(block, settings, context);
    const declared = readDeclared(settings, context);
    if (!declared) return undefined;
    const allowed = settings.allowed === false ? false : undefined;
    const reading: Reading = { allowed, declared: declaredLookup(declared), context };
    const { statements, table } = readBlock(block, settings, reading);
    if (statements.length === 0 && context.hasFailed()) return undefined;
    recordEvents(statements, context);
    const meanings = readMentions(statements, declared, context);
    // A table that forbids some of its moves has shown that it says which is which.
    if (settings.allowed === undefined && !statements.some(({ permission }) => permission === 'forbidden'))
      refuseForbiddenMoves(block, [...meanings.states.keys()], context);
    // A refused cell may have held the state that an option names.
    if (declared.states || !context.hasFailed()) verifyOptions(declared, meanings, context);
    const definition = {
      ...assemble(statements, meanings, declared, context),
      ...matchesOf(settings, context),
    };
    if (table) {
      recordPredecessors(definition, table);
      verifyForbiddenTargets(statements, meanings, definition, table);
    }
    if (!context.hasFailed() && definition.transitions.length === 0) {
      const help = table ? 'check the cells, or set `layout`.' : 'add a move between two states.';
      context.report('definition-empty', context.place, `${context.name} allows no move`, help);
    }
    if (context.hasFailed()) {
      context.keepPartial(definition);
      return undefined;
    }
    warnOfMergedStates(statements, definition, reading);
    warnOfSplitStates(meanings, reading);
    warnOfPatterns(statements, definition, reading);
    warnOfRemarks(statements, meanings, reading);
    warnOfLostEvents(statements, meanings, definition, reading);
    warnOfTerminalMarkers(statements, meanings, definition, reading);
    if (table) warnOfLostMoves(definition, table);
    analyseMachine(definition, meanings.states, context);
    return definition;
  },
};

function readBlock(
  block: MachineBlock,
  settings: MachineOptions,
  reading: Reading,
): { statements: MoveStatement[]; table?: TransitionTable } {
  switch (block.type) {
    case 'diagram':
      return { statements: readDiagram(block, reading) };
    case 'list':
      return { statements: readArrowList(block, reading) };
    case 'table': {
      const table = transitionTableOf(block, settings, reading);
      return { table, statements: table ? readTable(table, settings.layout) : [] };
    }
  }
}

function verifyOptions(declared: Declared, { states }: Meanings, context: Context): void {
  const { initial = [], terminal = [], goal = [], groups } = declared;
  for (const { name, at } of [
    ...initial,
    ...terminal,
    ...goal,
    ...[...groups.values()].flatMap((group) => group.states),
  ]) {
    if (!states.has(name))
      reportUnknownState({ name, underline: at(), exact: at() }, states, declared, context);
  }
}
