import { quote } from '../../diagnostics/wording.js';
import type { Cell, ListBlock } from '../../markdown/document.js';
import { isCode, outsideParentheses, type Phrase, phraseOf, slice } from '../cells/phrase.js';
import { CROSS, TICK } from '../cells/values.js';
import { isMove, readChains } from './chains.js';
import { eventIn, type MoveStatement, type Reading, type RowFacts } from './statement.js';
import { ARROW } from './vocabulary/states.js';
import { NO_SUCH_MOVE, PLAIN_REFUSAL, REJECTION, RETRACTION, UNAVAILABLE } from './vocabulary/verdicts.js';

interface Item {
  readonly cell: Cell;
  readonly moves: Phrase;
  /** The words before or after the moves, beyond a colon or a dash. */
  readonly label?: Phrase;
  readonly gloss?: Phrase;
}

const BEFORE_GLOSS = /:\s|：|\s[-–—]{1,2}\s|[–—](?![-–—]*>|\s*[→-])|\.(?:\s|$)|[;,]$|\n/;

export function isArrowList({ items }: ListBlock): boolean {
  return items.filter(isMove).length * 2 > items.length;
}

/** Each item is a move, a chain or several, with perhaps a remark. */
export function readArrowList({ items: cells, sublist }: ListBlock, reading: Reading): MoveStatement[] {
  const { context, declared } = reading;
  if (sublist && reading.allowed !== false) {
    const help = 'if inner lists only describe the moves, set `allowed: false`; else flatten the list.';
    context.report('cell-assumed', sublist, 'this inner list is not read, and adds no move', help);
  }
  // An item that starts with a fence or with HTML has no text of its own, and is longer than a bare bullet.
  for (const cell of cells.filter(({ text, length }) => text === '' && length > '- '.length))
    context.report('cell-unreadable', cell, 'this item does not start with a move', 'put `a → b` first.');
  const items = cells.filter(({ text }) => text !== '' && declared(text)?.length !== 0).map(splitItem);
  const hasNotes = items.some((item) => noteOf(item) !== '');
  return items.flatMap((item) => {
    const { cell, label, moves } = item;
    if (reading.allowed !== false) weighRemarks(item, reading);
    const facts: RowFacts = {
      permission: 'allowed',
      events: label && isCode(label) ? [eventIn(cell, label)] : [],
      details: { ...(hasNotes && { note: noteOf(item) }) },
      span: { line: cell.line, column: cell.column, length: cell.length },
    };
    return readChains(moves, cell, facts, context);
  });
}

function splitItem(cell: Cell): Item {
  const whole = slice(phraseOf(cell), TICK.exec(cell.text)?.[0].length ?? 0);
  const [first, rest] = splitGloss(whole);
  if (!rest || ARROW.test(first.text)) return { cell, moves: first, gloss: rest };
  const [moves, gloss] = splitGloss(rest);
  return { cell, label: first, moves, gloss };
}

function splitGloss(phrase: Phrase): [Phrase, Phrase?] {
  const mark = BEFORE_GLOSS.exec(outsideParentheses(phrase.mask));
  return mark ? [slice(phrase, 0, mark.index), slice(phrase, mark.index + mark[0].length)] : [phrase];
}

function noteOf({ label, gloss }: Item): string {
  return [label && !isCode(label) && label.text, gloss?.text].filter(Boolean).join(': ');
}

/** A remark is only kept, so one that takes its move back, or holds another, must not pass unnoticed. */
function weighRemarks({ cell, label, gloss }: Item, { context }: Reading): void {
  const help = `if the item gives just the moves before its remark, set \`allowed: false\`; if none, \`aliases: { ${JSON.stringify(cell.text)}: [] }\`.`;
  for (const { text, mask } of [label, gloss].filter((remark) => remark !== undefined)) {
    if ([PLAIN_REFUSAL, CROSS].some((pattern) => pattern.test(mask)))
      context.report('cell-unreadable', cell, `${quote(text)} seems to forbid this move`, help);
    else if ([RETRACTION, UNAVAILABLE, REJECTION, NO_SUCH_MOVE].some((pattern) => pattern.test(mask)))
      context.report('cell-assumed', cell, `this move is taken as allowed, despite ${quote(text)}`, help);
    else if (ARROW.test(text))
      context.report('cell-assumed', cell, `${quote(text)} is taken for a remark, and adds no move`, help);
  }
}
