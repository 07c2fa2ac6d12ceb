import { quoteAll } from '../../../diagnostics/wording.js';
import type { TableBlock } from '../../../markdown/document.js';
import { findColumn, readWholeRows } from '../../cells/grid.js';
import { optionAt } from '../../kind.js';
import type { MachineOptions } from '../options.js';
import type { MoveStatement, Reading } from '../statement.js';
import { refuseLayout, type TransitionTable } from './layout.js';
import { LAYOUTS } from './layouts.js';

/** Undefined if the table has no whole row, or lacks a column that an option names. */
export function transitionTableOf(
  block: TableBlock,
  settings: MachineOptions,
  reading: Reading,
): TransitionTable | undefined {
  const { context } = reading;
  const grid = readWholeRows(block, context);
  if (!grid) return undefined;
  let isComplete = grid.rows.length > 0;
  const named = (header: string | undefined, ...path: (string | number)[]) => {
    const column =
      header === undefined ? undefined : findColumn(grid, header, optionAt(context, ...path), context);
    isComplete &&= header === undefined || column !== undefined;
    return column;
  };
  const table: TransitionTable = {
    ...reading,
    grid,
    from: named(settings.from, 'from'),
    to: settings.to?.flatMap((header, index) => named(header, 'to', index) ?? []),
    event: named(settings.event, 'event'),
    guard: named(settings.guard, 'guard'),
    allowed: settings.allowed === false ? false : named(settings.allowed, 'allowed'),
    blankFrom: settings.blankFrom,
    marks: settings.marks,
    reasons: settings.reasons,
  };
  return isComplete ? table : undefined;
}

export function readTable(table: TransitionTable, chosen: string | undefined): MoveStatement[] {
  const layout = LAYOUTS.find((one) => (chosen === undefined ? one.recognises(table) : one.name === chosen));
  if (layout) return layout.read(table);
  const headers = quoteAll(table.grid.columns.map(({ header }) => header));
  const help = `name the columns with \`from\` and \`to\`, or set \`layout\` to one of ${quoteAll(LAYOUTS.map(({ name }) => name))}. Under \`define\`, \`layout: mermaid\` or \`list\` takes a diagram or a list instead.`;
  return refuseLayout(
    table,
    table.context.place,
    `the headers ${headers} do not show where the moves are`,
    help,
  );
}
