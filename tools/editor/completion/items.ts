import { type CompletionItem, CompletionItemKind } from 'vscode-languageserver';
import { stringify } from 'yaml';
import type { Block } from '../../markdown/document.js';
import type { Cursor } from '../cursor.js';
import type { Choice } from './choices.js';
import type { Slot } from './slot.js';

/** What may stand at the cursor, and how it is written there. */
export interface Offer {
  readonly choices: readonly Choice[];
  /** `rest` is the line after the cursor. */
  spell(choice: Choice, rest: string): string;
}

export function inMarkdown(choices: readonly Choice[], block: Block): Offer {
  return {
    choices,
    spell: ({ value }) => (block.type === 'table' ? String(value).replaceAll('|', '\\|') : String(value)),
  };
}

/** A key that the mapping has already is not offered again. */
export function inData(choices: readonly Choice[], slot: Slot, format: 'yaml' | 'json'): Offer {
  const isKey = ({ kind }: Choice): boolean => kind === CompletionItemKind.Property;
  const present = slot.keysAt(slot.path);
  return {
    choices: choices.filter((choice) => !isKey(choice) || !present.includes(String(choice.value))),
    spell(choice, rest) {
      if (slot.quote === "'") return String(choice.value).replaceAll("'", "''");
      if (slot.quote) return JSON.stringify(String(choice.value)).slice(1, -1);
      const written = format === 'json' ? JSON.stringify(choice.value) : inFlow(choice.value);
      return isKey(choice) && !/^[\w-]*\s*:/.test(rest) ? `${written}: ` : written;
    },
  };
}

/** Between brackets more characters need quotation marks than elsewhere, so this form is safe in any place. */
function inFlow(value: Choice['value']): string {
  return stringify([value], { collectionStyle: 'flow', lineWidth: 0 }).trim().slice(1, -1).trim();
}

/** Items keep the order of the document. `typed` and `rest` are the line before and after the cursor. */
export function itemsOf(
  { choices, spell }: Offer,
  cursor: Cursor,
  typed: string,
  rest: string,
): CompletionItem[] {
  const distinct = new Map(choices.map((choice) => [String(choice.value), choice]));
  distinct.delete('');
  const { start: end } = cursor.analysis.locationOf({ ...cursor, column: typed.length + 1, length: 0 }).range;
  return Array.from(distinct, ([label, choice], index) => {
    const start = { ...end, character: end.character - typedLength(label, typed) };
    return {
      label,
      kind: choice.kind,
      detail: choice.detail,
      sortText: String(index).padStart(5, '0'),
      textEdit: { range: { start, end }, newText: spell(choice, rest) },
    };
  });
}

const WORD_AT_END = /[\p{L}\p{N}_][\p{L}\p{M}\p{N}_-]*$/u;

/** How much an item replaces: the word before the cursor, or as many words as begin a name such as `in review`. */
function typedLength(label: string, typed: string): number {
  const word = WORD_AT_END.exec(typed.slice(-200))?.[0].length ?? 0;
  for (let length = Math.min(label.length, typed.length); length > word; length -= 1) {
    const isWordStart = !WORD_AT_END.test(typed.slice(0, -length).slice(-1));
    if (isWordStart && label.toLowerCase().startsWith(typed.slice(-length).toLowerCase())) return length;
  }
  return word;
}
