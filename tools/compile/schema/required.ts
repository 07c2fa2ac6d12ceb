import { quote, quoteAll } from '../../diagnostics/wording.js';
import type { Cell } from '../../markdown/document.js';
import type { GridColumn } from '../cells/grid.js';
import { phraseOf, splitNote } from '../cells/phrase.js';
import { asEntry, type Prose } from '../cells/prose.js';
import { readBoolean, readFlag } from '../cells/values.js';
import type { Context } from '../kind.js';

/** The `optional` option. */
export type Optional = 'all' | 'none' | readonly string[];

/** What one row says of whether its field must be there, in each place where it can. */
export interface Presence {
  readonly name: string;
  readonly nameCell: Cell;
  /** Its cell of the Required column. */
  readonly flag?: { readonly cell: Cell; readonly column: GridColumn };
  readonly byName?: boolean;
  readonly byType?: boolean;
  readonly byDescription?: boolean;
  readonly byDefault?: boolean;
  readonly description?: string;
}

const LABEL = /^[([]?(required|optional)(?:[)\]]|[.:;,]|\s[-–—]|$)|(?:\(|\. )(required|optional)\)?\.?$/i;
const HINTS_OPTIONAL =
  /\b(?:optional(?:ly)?|defaults? (?:to|is)|if (?:omitted|absent|unset|not (?:set|given|provided)))\b|\bdefault:/i;

/** Reads a description that opens with "Required." or "Optional.", or ends with one. */
export function presenceInDescription(text: string): boolean | undefined {
  const [, opening, closing] = LABEL.exec(text) ?? [];
  const label = opening ?? closing;
  return label === undefined ? undefined : /^required$/i.test(label);
}

/** For each row, whether its field is required. */
export function settleRequired(
  rows: readonly Presence[],
  optional: Optional | undefined,
  prose: Prose,
  context: Context,
): boolean[] {
  const labels = new Set(
    rows.map(
      ({ byName, byType, byDescription, byDefault }) =>
        byName ?? byType ?? byDescription ?? (byDefault || undefined),
    ),
  );
  // Whoever labels only the required fields means the others to be optional, and the other way round.
  const unlabelled = labels.has(true) === labels.has(false) ? undefined : labels.has(false);
  const assumed: Presence[] = [];
  const settled = rows.map((row) => {
    if (typeof optional === 'object' && optional.includes(row.name)) return false;
    const implied = unlabelled && HINTS_OPTIONAL.test(row.description ?? '') ? undefined : unlabelled;
    const said =
      saidBy(row, optional === 'all', context) ?? (optional === undefined ? implied : optional !== 'all');
    reportDoubtfulFlag(row, said === true, prose, context);
    if (said === undefined) assumed.push(row);
    return said ?? true;
  });
  const [first] = assumed;
  if (first) {
    const subject =
      assumed.length === rows.length
        ? 'every field is'
        : `${quoteAll(assumed.map(({ name }) => name))} ${assumed.length > 1 ? 'are' : 'is'}`;
    context.report(
      'required-assumed',
      assumed.length === rows.length ? context.place : first.nameCell,
      `${subject} taken as required, since the table of ${context.name} does not say`,
      `set \`optional: none\` to agree, \`optional: all\`, or a list such as \`optional: [${asEntry(first.name)}]\`.`,
    );
  }
  return settled;
}

/** The Required column outranks a default: a table may show the usual value of a field that must be given. */
function saidBy(row: Presence, isLenient: boolean, context: Context): boolean | undefined {
  const { flag, byName, byType, byDescription, byDefault } = row;
  const flagged = flag && readRequired(flag.cell, flag.column);
  if (flag && flagged === undefined && !isLenient) {
    const help = `write \`yes\` or \`no\`. A field that is required only sometimes is optional: \`optional: [${asEntry(row.name)}]\` says so.`;
    context.report(
      'cell-unreadable',
      flag.cell,
      `${quote(flag.cell.text)} does not say whether the field is always required`,
      help,
    );
  }
  const required = flag ? (flagged ?? false) : (byName ?? byType ?? byDescription ?? byDefault);
  if (required && byName === false)
    context.report(
      'cell-unreadable',
      row.nameCell,
      `${quote(row.name)} is marked both optional and required`,
      'remove the mark after its name.',
    );
  return required;
}

/** A yes may hold only in the case that its note names, and the rest of the row may say the opposite of the column. */
function reportDoubtfulFlag(row: Presence, required: boolean, prose: Prose, context: Context): void {
  if (!row.flag || readRequired(row.flag.cell, row.flag.column) === undefined) return;
  const { cell, column } = row.flag;
  const settle = `\`optional: [${asEntry(row.name)}]\``;
  const note = cell.hasFootnote ? cell.text : splitNote(phraseOf(cell)).note?.text;
  if (required && note && !prose.hasText(note)) {
    const message = `${quote(cell.text)} is read as always required, without its ${cell.hasFootnote ? 'footnote' : 'note'}`;
    const help = `if it is a condition, set ${settle}; if only a remark, \`prose: [${asEntry(note)}]\`.`;
    context.report('cell-assumed', cell, message, help);
  }
  const labels = [row.byName || undefined, row.byType, row.byDescription, row.byDefault || undefined];
  if (!labels.includes(!required)) return;
  const [read, other] = required ? ['required', 'optional'] : ['optional', 'required'];
  const message = `${quote(row.name)} is read as ${read} by ${quote(column.header)}, though its row also calls it ${other}`;
  context.report('cell-assumed', cell, message, `make the cells agree or, if it is optional, set ${settle}.`);
}

function readRequired(cell: Cell, column: GridColumn): boolean | undefined {
  const { subject, note } = splitNote(phraseOf(cell));
  const isConditional = /\b(?:if|when|unless|only|for|on|except|with|without|or)\b/i.test(note?.text ?? '');
  if (/^(?:required|mandatory|must|always)$/i.test(subject.text)) return isConditional ? undefined : true;
  // Whatever follows a no, the field is not always required.
  const lead = subject.text.replace(/[*†‡]+$|[,;.:] .*|\.$/s, '');
  if (/^(?:optional|may|should|recommended|not required)$/i.test(lead)) return false;
  const meansOptional = /^(?:is )?optional/.test(column.words);
  if (readBoolean(lead) === meansOptional) return false;
  const flag = readFlag(cell);
  if (flag === undefined) return undefined;
  return flag === meansOptional ? false : !isConditional || undefined;
}
