import { quote } from '../../diagnostics/wording.js';
import type { Cell } from '../../markdown/document.js';
import { bareName, hasCode, isCode, type Phrase, phraseOf, slice, splitNote } from '../cells/phrase.js';
import { isIntact } from '../cells/values.js';
import type { Context } from '../kind.js';

/** One step of a path such as `pets[].age`. */
export interface Step {
  readonly name: Phrase;
  /** How many `[]` follow it. */
  readonly lists: number;
}

export interface FieldName {
  /** As written, without its marks. */
  readonly text: string;
  readonly steps: readonly Step[];
  /** Present if a `?`, "(optional)" or "(required)" follows the name. */
  readonly required?: boolean;
  /** The sign of a footnote. */
  readonly mark?: string;
}

const STEP = /([\p{L}_$@][\p{L}\p{N}_$-]*)((?:\[\*?\])*)/gu;
const PATH = new RegExp(`^${STEP.source}(?:\\.${STEP.source})*$`, 'u');

/** A branch of a tree, a placeholder, a wildcard, an ellipsis, or a flag with its argument or its other spelling. */
const MORE_THAN_A_NAME = /^[─-╿←-⇿⤷»›•]|^[->+] |<.+>|\{.+\}|(?<!\[)\*|\.{3}|…|^-.*[\s=,]|\s(?:or|and|\/)\s/;

export function readFieldName(cell: Cell, isNested: boolean, context: Context): FieldName | undefined {
  if (!isIntact(cell, context)) return undefined;
  const { subject, note } = splitNote(phraseOf(cell));
  const label = /^(?:optional|required)$/i.exec(note?.text ?? '')?.[0].toLowerCase();
  const labelled = label ? subject : phraseOf(cell);
  const mark = /(?<=[\p{L}\p{N}?\ue000]) ?(?:\*+|[†‡])$/u.exec(labelled.mask)?.[0] ?? '';
  const marked = slice(labelled, 0, labelled.text.length - mark.length);
  const isOptional = marked.text.endsWith('?');
  const name = bareName(slice(marked, 0, marked.text.length - Number(isOptional)));
  if (
    name.text === '' ||
    (!isCode(name) && (hasCode(name) || /[,(*\n]/.test(name.text.replaceAll('[*]', ''))))
  ) {
    const help = 'give each field a row, with only its name in this cell.';
    context.report('cell-unreadable', cell, `${quote(cell.text)} is not one field name`, help);
    return undefined;
  }
  const steps = isNested ? stepsOf(name) : [{ name, lists: 0 }];
  if (!steps) {
    const help = 'write a path as `pets[].age`; or, if this is one name, set `nested: false`.';
    context.report('cell-unreadable', cell, `${quote(name.text)} is neither a name nor a path`, help);
    return undefined;
  }
  if (steps.some((step) => isInherited(step.name.text, cell, context))) return undefined;
  if (isNested) reportMoreThanName(name, cell, context);
  const byLabel = label === undefined ? undefined : label === 'required';
  const required = isOptional ? false : byLabel;
  return { text: name.text, steps, required, mark: mark.trim() };
}

function reportMoreThanName(name: Phrase, cell: Cell, context: Context): void {
  if (!MORE_THAN_A_NAME.test(name.text)) return;
  const help =
    'write only the name, or a path such as `owner.url`; or, to take names as written, set `nested: false`.';
  context.report('cell-assumed', cell, `all of ${quote(name.text)} is read as the name of one field`, help);
}

/** `.env` and `v1.2` are names, and `pets[0].age` and `routes.*.port` are paths that cannot be followed. */
function stepsOf(name: Phrase): Step[] | undefined {
  if (!PATH.test(name.text))
    return /\[.*\]|\.[*<{]|[*>}]\./.test(name.text) ? undefined : [{ name, lists: 0 }];
  return Array.from(name.text.matchAll(STEP), ({ 1: step = '', 2: brackets = '', index }) => ({
    name: slice(name, index, index + step.length),
    lists: brackets.split('[').length - 1,
  }));
}

function isInherited(name: string, cell: Cell, context: Context): boolean {
  if (!(name in Object.prototype)) return false;
  const message = `every JavaScript object inherits ${quote(name)}, so validators disagree about it`;
  context.report('cell-unreadable', cell, message, 'rename the field, or leave it out and set `open: true`.');
  return true;
}
