import type { Cell } from '../../../markdown/document.js';
import { phraseOf } from '../../cells/phrase.js';
import { CROSS, DASH, isEmpty, readBoolean, TICK } from '../../cells/values.js';
import { REFUSAL } from '../words.js';

/** `reason` is free text, which in a matrix says why a move is allowed. */
export type CellAnswer = 'yes' | 'no' | 'blank' | 'reason' | 'unclear';

const CONSENT = /^(?:allowed|valid|permitted|legal|ok|●|•)$/i;
const DENIAL = /^(?:n\/a|none|denied|no (?:transition|move|way))$/i;
/** Each could be a refusal or the name of an event, or says nothing certain. */
const UNCLEAR =
  /^(?:error|err|reject(?:s|ed)?|blocked|ignored?|no-?op|n\.?a\.?|same|self|stay|maybe|tbd|todo|unknown|unsupported|undefined|no change|terminal)$|^(?:not|never|cannot|can['’]t|must not|throws?|raises?)\b|\?$/i;
const FOREIGN =
  /^(?:ja|nein|oui|non|sí|sim|não|nee|tak|nie|да|нет|是|否|可|可能|不可|允许|不允许|禁止|가능|불가)$/i;
/** Among ticks, a phrase that starts so is more likely a refusal than a reason. */
export const DISCOURAGING =
  /^(?:no\s|nope|den(?:y|ied)|refus|reject|blocked|unreachable|disabled|must go|would|already|too (?:late|early)|skips|makes no|fails?\b|error|4\d\d\b)/i;
const LONGEST_REFUSAL_WORDS = 6;
const NEGATIVE =
  /\b(?:not|never|cannot|impossible|forbidden|illegal|prohibited|disallowed|nonsense|pointless|meaningless|too (?:late|early)|first$)\b|n['’]t\b/i;
const EXCEPTION = /\b(?:unless|except|only|but|without|if|until)\b/i;

export function readAnswer(cell: Cell, marks: Readonly<Record<string, boolean>>): CellAnswer {
  const mark = Object.keys(marks).find((key) => key.trim().toLowerCase() === cell.text.toLowerCase());
  if (mark !== undefined) return marks[mark] ? 'yes' : 'no';
  if (cell.alteration === 'strikethrough') return 'unclear';
  if (isEmpty(cell) || DASH.test(cell.text)) return 'blank';
  return answerOfText(cell.text.replace(/^\((.*)\)$/s, '$1'), cell);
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
  const isDoubtful = code
    ? /^invalid|(?:error|exception)$/i.test(lead)
    : UNCLEAR.test(lead) || FOREIGN.test(lead);
  return hasWords && !isDoubtful && !REFUSAL.test(lead);
}
