import * as z from 'zod';
import type { Cell, ListBlock, ParagraphBlock } from '../markdown/document.js';
import { defineMembers } from './cells/grid.js';
import { codeSpans, isCode, type Phrase, phraseOf, slice, spanOfPhrase } from './cells/phrase.js';
import { isIntact, readItems } from './cells/values.js';
import type { Member } from './definition.js';
import { type Context, counterpartOf, type Kind } from './kind.js';
import { matchesOption } from './matches.js';

const options = z.object({ matches: matchesOption });

/** What may follow an item's leading code span or bold words without being part of its name. */
const GLOSS = /^(?:[.,;]?$|[,;] (?:and|or)$|\s*[:：(—–]|\s+--?\s|\n)/;
const TASK_BOX = /^\[[ xX]\] /;

export const list: Kind<z.output<typeof options>, ListBlock | ParagraphBlock> = {
  name: 'list',
  options,
  blocks: ['list', 'paragraph'],
  compile(block, { matches }, context) {
    const members = block.type === 'list' ? readBullets(block, context) : readSpans(block.content, context);
    if (members.length === 0) {
      if (!context.hasFailed()) {
        context.report(
          'definition-empty',
          block,
          `${context.name} has no values`,
          'write each value as a bullet, or in a code span.',
        );
      }
      return undefined;
    }
    const { name, place } = context;
    return {
      kind: 'list',
      name,
      place,
      members: defineMembers(members, context),
      ...counterpartOf(matches, context),
    };
  },
};

function readSpans(content: Cell, context: Context): Member[] {
  if (content.alteration === 'strikethrough' || content.alteration === 'invisible')
    isIntact(content, context);
  return codeSpans(phraseOf(content))
    .filter(({ text }) => text !== '')
    .map((name) => memberOf(name, content));
}

function memberOf(name: Phrase, cell: Cell): Member {
  return { name: name.text, span: spanOfPhrase(cell, name) };
}

function readBullets({ items, sublist }: ListBlock, context: Context): Member[] {
  if (sublist) {
    const help = 'flatten it, or turn its items into text after a colon.';
    context.report(
      'cell-unreadable',
      sublist,
      'it is unclear whether the items of this inner list are values',
      help,
    );
  }
  const isSentence =
    items.length > 1 && items.slice(0, -1).every(({ text }) => /[,;](?: and| or)?$/.test(text));
  return items.flatMap((item) => {
    const spans = readItems(item);
    if (spans.length > 1 && spans.every(isCode) && isIntact(item, context))
      return spans.map((name) => memberOf(name, item));
    const glossed = leadingName(item);
    if (glossed === undefined || item.boldLead || item.alteration === 'strikethrough')
      isIntact(item, context);
    const name = glossed ?? wholeName(item, isSentence);
    return name.text === '' ? [] : [memberOf(name, item)];
  });
}

function wholeName(item: Cell, isSentence: boolean): Phrase {
  const text = isSentence ? item.text.replace(/[,;](?: and| or)?$|\.$/, '') : item.text;
  return slice(phraseOf(item), TASK_BOX.exec(item.text)?.[0].length ?? 0, text.length);
}

function leadingName(item: Cell): Phrase | undefined {
  const { text, code, boldLead } = item;
  if (boldLead && text[boldLead - 1] === ':') return slice(phraseOf(item), 0, boldLead - 1);
  const [start, end] = boldLead ? [0, boldLead] : (code?.[0] ?? []);
  if (start !== (TASK_BOX.exec(text)?.[0].length ?? 0) || !GLOSS.test(text.slice(end))) return undefined;
  return slice(phraseOf(item), start, end);
}
