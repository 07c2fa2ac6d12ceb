import * as z from 'zod';
import type { Cell, ListBlock, ParagraphBlock } from '../markdown/document.js';
import { distinct } from './cells/grid.js';
import { codeSpans, phraseOf } from './cells/phrase.js';
import { isIntact, readItems } from './cells/values.js';
import { type Context, counterpartOf, type Kind, matchesOption } from './kind.js';
import type { Member } from './model.js';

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
      members: distinct(members, context),
      ...counterpartOf(matches, context),
    };
  },
};

function readSpans(content: Cell, context: Context): Member[] {
  if (content.alteration === 'strikethrough' || content.alteration === 'invisible')
    isIntact(content, context);
  return codeSpans(phraseOf(content))
    .filter((name) => name !== '')
    .map((name) => ({ name, span: content }));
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
    if (spans.length > 1 && spans.every(({ isCode }) => isCode) && isIntact(item, context))
      return spans.map(({ text }) => ({ name: text, span: item }));
    const glossed = leadingName(item);
    if (glossed === undefined || item.boldLead || item.alteration === 'strikethrough')
      isIntact(item, context);
    const text = item.text.replace(TASK_BOX, '');
    const name = glossed ?? (isSentence ? text.replace(/[,;](?: and| or)?$|\.$/, '') : text);
    return name === '' ? [] : [{ name, span: item }];
  });
}

function leadingName({ text, code, boldLead }: Cell): string | undefined {
  if (boldLead && text[boldLead - 1] === ':') return text.slice(0, boldLead - 1);
  const [start, end] = boldLead ? [0, boldLead] : (code?.[0] ?? []);
  if (start !== (TASK_BOX.exec(text)?.[0].length ?? 0) || !GLOSS.test(text.slice(end))) return undefined;
  return text.slice(start, end).trim();
}
