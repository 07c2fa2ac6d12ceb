import type { Cell, Row } from '../../../markdown/document.js';
import { cellAt, type Grid, type GridColumn } from '../../cells/grid.js';
import { CROSS, TICK } from '../../cells/values.js';
import { VERDICT } from '../vocabulary/headers.js';
import { ACCEPTED, EXCEPTION, FAILED_STATE, REJECTED, REJECTED_STATE } from '../vocabulary/verdicts.js';

/** The text of a row's targets. */
export type TargetOf = (row: Row) => string;

/** Reads "ACCEPT" or "❌ Rejected (409)". In a matrix these words may be events, so only a column has verdicts. */
export function readVerdict({ text, alteration }: Cell): 'yes' | 'no' | undefined {
  if (alteration) return undefined;
  const words = text.replace(TICK, '').replace(CROSS, '').trim();
  const [lead = ''] = words.split(/\s*(?:[(（,;:：\n]|\s[-–—]\s|\.$)/);
  if (ACCEPTED.test(lead)) return CROSS.test(text) ? undefined : 'yes';
  return REJECTED.test(lead) && !TICK.test(text) && !EXCEPTION.test(text) ? 'no' : undefined;
}

/** A column of results that accepts some moves and rejects all the others. */
export function verdictColumn(
  columns: readonly GridColumn[],
  { rows }: Grid,
  targetOf: TargetOf,
): GridColumn | undefined {
  return columns.find((column) => {
    if (!VERDICT.test(column.words)) return false;
    const verdicts = rows.map((row) => readVerdict(cellAt(row, column)));
    const rejected = rows.filter((_, index) => verdicts[index] === 'no').map(targetOf);
    // If only moves to failed states are "rejected", the column may just describe them.
    const isAboutMoves =
      rejected.some((target) => !FAILED_STATE.test(target)) &&
      !rejected.some((target) => REJECTED_STATE.test(target));
    return isAboutMoves && verdicts.includes('yes') && !verdicts.includes(undefined);
  });
}
