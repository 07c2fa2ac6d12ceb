import { posix } from 'node:path';
import { wordsOf } from '../../compile/names.js';
import type { Candidate } from './candidates.js';

const FILLER =
  /^(?:the|and|for|of|to|in|z|i|src|lib|index|readm|doc|md|mdx|typ|config|schema|list|option|main|mod|model)$/;

/** The words of a title that say what it is about, without the endings of plurals. */
export function stemsOf(text: string): string[] {
  return wordsOf(text)
    .map((word) => word.toLowerCase().replace(/(?<=...)(?:ies|y|e?s|e)$/, ''))
    .filter((stem) => !FILLER.test(stem));
}

const weights = new WeakMap<Candidate, ReadonlyMap<string, number>>();

/** The words around a block. The nearer one stands, the more it weighs. */
function weightsOf({ document, block, headings, key }: Candidate): Map<string, number> {
  const header = block.type === 'table' ? (key ?? block.header[0]?.text ?? '') : '';
  const titles: [string, number][] = [
    [`${document.title ?? ''} ${document.file}`, 0.6],
    ...headings.slice(1).map((heading): [string, number] => [heading, 0.9]),
    [header, 1],
    [block.heading, 1],
  ];
  return new Map(titles.flatMap(([title, weight]) => withJoinedWords(title).map((stem) => [stem, weight])));
}

/** `Node.js` is one word in `NodejsConfig`. */
function withJoinedWords(title: string): string[] {
  const words = wordsOf(title.toLowerCase());
  const joined = words.slice(1).map((word, index) => words[index] + word);
  return stemsOf([title, ...words, ...joined].join(' '));
}

/** How much of the code's name, or else of its file's, the titles around a block have too: from 0 to 1. */
export function affinityOf(candidate: Candidate, source: string): number {
  const known = weights.get(candidate) ?? weightsOf(candidate);
  weights.set(candidate, known);
  const shareOf = (stems: readonly string[]): number =>
    stems.reduce((sum, stem) => sum + (known.get(stem) ?? 0), 0) / Math.max(1, stems.length);
  const [file = '', name = ''] = source.split('#');
  const { dir, name: base } = posix.parse(file);
  const ofPath = Math.max(0.7 * shareOf(stemsOf(base)), 0.5 * shareOf(stemsOf(posix.basename(dir))));
  // In Go, every package may call its own `Config`.
  const ofName = shareOf(stemsOf(name));
  return Math.min(1, Math.max(ofName, ofPath) + 0.6 * Math.min(ofName, ofPath));
}
