import { quote } from '../../diagnostics/wording.js';
import type { Cell, Row } from '../../markdown/document.js';
import { cellAt, type Grid, type GridColumn } from '../cells/grid.js';
import { phraseOf, splitNote } from '../cells/phrase.js';
import { readFlag } from '../cells/values.js';
import type { Context } from '../kind.js';
import type { Roles } from './columns.js';

const LABEL = /^\(?(required|optional)(?:\)|[.:;,]|\s[-–—]|$)/i;

/** Reads the Required column or, in a typed table without one, descriptions that open with "Required." or "Optional." */
export function requiredReader(
  { rows }: Grid,
  { required, description, type }: Roles,
  context: Context,
): (row: Row) => boolean | undefined {
  if (required) return (row) => readRequired(cellAt(row, required), required, context);
  const labelOf = (row: Row): string | undefined =>
    type && description && LABEL.exec(cellAt(row, description).text)?.[1]?.toLowerCase();
  const labels = new Set(rows.map(labelOf));
  // Whoever labels only the required fields means the others to be optional.
  const unlabelled = labels.has('required') && !labels.has('optional') ? false : undefined;
  return (row) => (labelOf(row) ? labelOf(row) === 'required' : unlabelled);
}

function readRequired(cell: Cell, column: GridColumn, context: Context): boolean {
  const { subject, note } = splitNote(phraseOf(cell));
  const isConditional = /\b(?:if|when|unless|only|for|on|except)\b/i.test(note?.text ?? '');
  if (!isConditional && /^(?:required|mandatory|must)$/i.test(subject.text)) return true;
  if (/^(?:optional|may|should|recommended)$/i.test(subject.text)) return false;
  const flag = readFlag(cell);
  const required = flag === undefined ? undefined : flag !== /^(?:is )?optional/.test(column.words);
  if (required === false || (required && !isConditional)) return required;
  const help = 'write `yes` or `no`; a field that is required only sometimes is `no`.';
  context.report(
    'cell-unreadable',
    cell,
    `${quote(cell.text)} does not say whether the field is always required`,
    help,
  );
  return false;
}
