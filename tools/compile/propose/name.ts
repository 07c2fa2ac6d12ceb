import { posix } from 'node:path';
import type { Block, Document, TableBlock } from '../../markdown/document.js';
import { pascalCase, wordsOf } from '../names.js';

/** These say what sort of table it is, and not what it is about. */
const GENERIC =
  /^(?:the|allowed|valid|states?|status(?:es)?|transitions?|moves|machines?|diagrams?|lifecycle|matrix|table|fields|schema|rules|definitions|summary|overview|reference|formal|fixed)$/i;
const MOST_WORDS = 4;

/** "State" or "Status", if the table lists those. */
function stateNounOf({ header }: TableBlock): string | undefined {
  return /^(?:state|status)/i.exec(header[0]?.text ?? '')?.[0];
}

/** The name goes into every generated identifier, so "Transitions" in "Order lifecycle" gives `Order`. */
export function freeName(kind: string, block: Block, document: Document, taken: Set<string>): string {
  const subject = subjectOf(block, document);
  const noun = kind === 'table' && block.type === 'table' ? stateNounOf(block) : '';
  const candidates = [
    ...(subject === '' || noun === undefined ? [] : [subject + pascalCase(noun)]),
    nameFrom(wordsOf(block.heading.replace(/\stable$/i, ''))),
    nameFrom(wordsOf(block.type === 'table' ? (block.header[0]?.text ?? '') : '')),
  ].filter((name) => /^\p{Lu}[\p{L}\p{Nd}]*$/u.test(name));
  const [best = pascalCase(kind), second = best] = candidates;
  return takeName(taken.has(best) && !taken.has(second) ? second : best, taken);
}

/** That name or, if it is taken, the same with a number. */
export function takeName(wanted: string, taken: Set<string>): string {
  let name = wanted;
  for (let number = 2; taken.has(name); number += 1) name = `${wanted}${number}`;
  taken.add(name);
  return name;
}

function subjectOf({ heading }: Block, { title = '', file }: Document): string {
  const subjects = [heading, title, posix.parse(file).name.replace(/^(?:readme|index)$/i, '')].map((text) =>
    nameFrom(wordsOf(text).filter((word) => !GENERIC.test(word))),
  );
  return subjects.find((subject) => subject !== '') ?? '';
}

function nameFrom(words: readonly string[]): string {
  const unnumbered = words.join(' ').replace(/^\P{L}+/u, '');
  return pascalCase(unnumbered.split(' ').slice(0, MOST_WORDS).join(' '));
}
