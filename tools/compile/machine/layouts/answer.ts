import { quote } from '../../../diagnostics/wording.js';
import type { Cell } from '../../../markdown/document.js';
import { phraseOf } from '../../cells/phrase.js';
import { CROSS, DASH, isEmpty, readBoolean, TICK } from '../../cells/values.js';
import {
  CONSENT,
  DENIAL,
  EXCEPTION,
  HEDGE,
  NEGATIVE,
  REFUSAL,
  UNAVAILABLE,
  UNCLEAR,
} from '../vocabulary/verdicts.js';
import type { TransitionTable } from './layout.js';

/** `reason` is free text, which in a matrix says why a move is allowed. */
export type CellAnswer = 'yes' | 'no' | 'blank' | 'reason' | 'unclear';

const LONGEST_REFUSAL_WORDS = 6;

export function readAnswer(cell: Cell, marks: Readonly<Record<string, boolean>>): CellAnswer {
  const mark = markFor(cell, marks);
  if (mark !== undefined) return marks[mark] ? 'yes' : 'no';
  if (cell.alteration === 'strikethrough') return 'unclear';
  if (isEmpty(cell) || DASH.test(cell.text)) return 'blank';
  return answerOfText(cell.text.replace(/^\((.*)\)$/s, '$1'), cell);
}

function markFor({ text }: Cell, marks: Readonly<Record<string, boolean>>): string | undefined {
  return Object.keys(marks).find((key) => key.trim().toLowerCase() === text.toLowerCase());
}

export function helpWithMark({ text }: Cell): string {
  return `say what it means with \`marks: { ${JSON.stringify(text)}: true }\` (allowed) or \`false\` (forbidden).`;
}

/** For a yes such as "✓ (not yet)". */
export function warnOfHedge(cell: Cell, { marks, context }: TransitionTable): void {
  if ((UNAVAILABLE.test(cell.text) || HEDGE.test(cell.text)) && markFor(cell, marks) === undefined)
    context.report(
      'cell-assumed',
      cell,
      `${quote(cell.text)} is taken to allow this move`,
      helpWithMark(cell),
    );
}

/** A refusal is terse. A longer text that has such a word is describing when the move happens. */
export function soundsLikeRefusal(cell: Cell): boolean {
  const { mask } = phraseOf(cell);
  return NEGATIVE.test(mask) && mask.split(/\s+/).length <= LONGEST_REFUSAL_WORDS;
}

function answerOfText(text: string, cell: Cell): CellAnswer {
  // "Yes (admins)" and "No: already paid" are settled by their first words.
  const [lead = ''] = text.replace(/[*†‡¹²³]+$/, '').split(/\s*(?:[(,;:\n]|\s[-–—]\s|\.$)/);
  if (readBoolean(lead) === true || CONSENT.test(lead)) return 'yes';
  if (TICK.test(text)) return REFUSAL.test(text.replace(TICK, '').trim()) ? 'unclear' : 'yes';
  if (readBoolean(lead) === false || CROSS.test(text) || (!cell.code && isRefusal(lead))) {
    return EXCEPTION.test(text) ? 'unclear' : 'no';
  }
  return text === cell.text && isReason(lead, cell) ? 'reason' : 'unclear';
}

function isRefusal(words: string): boolean {
  return REFUSAL.exec(words)?.[0] === words || DENIAL.test(words) || DASH.test(words);
}

function isReason(lead: string, { text, code }: Cell): boolean {
  const hasWords = /\p{L}.*\p{L}|\p{L}\d/su.test(text) && !/^[⚠❓🟡🔴]/u.test(text);
  // A code span is most likely an event, unless it is an error's name.
  const isDoubtful = code ? /^invalid|(?:error|exception)$/i.test(lead) : UNCLEAR.test(lead);
  return hasWords && !isDoubtful && !REFUSAL.test(lead);
}
