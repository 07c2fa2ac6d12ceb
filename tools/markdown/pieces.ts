import type { Heading, Root, RootContent } from 'mdast';
import { normalizeIdentifier } from 'micromark-util-normalize-identifier';
import { NESTING_LEVELS } from '../diagnostics/limits.js';
import { type Chunk, splitChunks } from './chunks.js';
import { parseMarkdown, walk } from './parse.js';
import { rangeOf } from './position.js';

/** Parsing time grows with the square of the number of lists, so a long document goes in several batches. */
const BATCH_CHARACTERS = 16_000;

/** Anything that could be a link, a table, HTML, a fence or a heading. */
const SIGNIFICANT = /[<[|]|```|~~~|#(?:\s|$)|^[\t >]*[-=:][-=:\t ]*$/m;
/** What follows a comment may be declared by it; what follows a table shows whether the table was cut. */
const NEEDS_NEXT = /<!--|\||:-|-:/;

/**
 * Parses a document without its plain prose, which is most of the cost. The nodes that remain have the
 * positions that a parse of the whole would give them.
 */
export function parseInPieces(text: string, keepsProse: boolean, batchSize = BATCH_CHARACTERS): Root {
  const chunks = splitChunks(text).filter(
    (chunk, index, all) => keepsProse || matters(chunk) || NEEDS_NEXT.test(all[index - 1]?.text ?? ''),
  );
  const headings = new Map(chunks.map((chunk) => [chunk, plainHeading(chunk)]));
  const batches = groupIntoBatches(
    chunks.filter((chunk) => !headings.get(chunk)),
    batchSize,
  );
  const labels = batches.length > 1 ? findLabels(batches, text) : [];
  const children: RootContent[][] = [[...headings.values()].filter((heading) => heading !== undefined)];
  for (const batch of batches) {
    const nodes = parseBatch(batch, definitionsFor(batch, labels), text);
    if (!nodes) return parseMarkdown(text);
    children.push(nodes);
  }
  return {
    type: 'root',
    children: children.flat().sort((left, right) => rangeOf(left)[0] - rangeOf(right)[0]),
  };
}

/** Every heading is needed for its anchor. Most are only words, and would be a third of the parser's work. */
function plainHeading({ text, offset, line }: Chunk): Heading | undefined {
  const [, marks, value] = /^(#{1,6}) ([a-z\d][a-z\d ,.:?-]*(?<! ))\n+$/i.exec(text) ?? [];
  if (marks === undefined || value === undefined) return undefined;
  const at = (characters: number) => ({ line, column: characters + 1, offset: offset + characters });
  const end = at(marks.length + 1 + value.length);
  return {
    type: 'heading',
    depth: marks.length as Heading['depth'],
    children: [{ type: 'text', value, position: { start: at(marks.length + 1), end } }],
    position: { start: at(0), end },
  };
}

function matters({ text }: Chunk): boolean {
  // Nesting past the limit takes at least this many markers, and must be found in any mode.
  return SIGNIFICANT.test(text) || (text.match(/[-+*_~>]|\d[.)]/g)?.length ?? 0) >= NESTING_LEVELS;
}

function groupIntoBatches(chunks: readonly Chunk[], batchSize: number): Chunk[][] {
  const batches: Chunk[][] = [];
  let size = Number.POSITIVE_INFINITY;
  for (const chunk of chunks) {
    if (size >= batchSize) {
      batches.push([]);
      size = 0;
    }
    batches.at(-1)?.push(chunk);
    size += chunk.text.length;
  }
  return batches;
}

/** `[text]` is a link only where its label is defined, and the definition may be in another batch. */
function findLabels(batches: readonly Chunk[][], text: string): string[] {
  const labels = new Set<string>();
  for (const batch of batches) {
    const candidates = batch.filter((chunk) => chunk.text.includes(']:'));
    const children = candidates.length > 0 ? parseBatch(candidates, '', text) : [];
    walk({ type: 'root', children: children ?? [] }, (node) => {
      if (node.type === 'definition') labels.add(node.identifier);
      if (node.type === 'footnoteDefinition') labels.add(`^${node.identifier}`);
    });
  }
  return [...labels];
}

function wordsOf(text: string): string[] {
  return normalizeIdentifier(text).split(/[ [\]>]+/);
}

function definitionsFor(batch: readonly Chunk[], labels: readonly string[]): string {
  if (labels.length === 0) return '';
  const words = new Set(['', ...batch.flatMap((chunk) => wordsOf(chunk.text))]);
  return labels
    .filter((label) => wordsOf(label).every((word) => words.has(word)))
    .map((label) => `[${label}]: #\n\n`)
    .join('');
}

/** Undefined if some chunk turns out not to start a top-level block. */
function parseBatch(batch: readonly Chunk[], definitions: string, text: string): RootContent[] | undefined {
  const [first, last] = [batch[0], batch.at(-1)];
  if (!first || !last) return [];
  // Front matter must stay first, and a later rule must not become front matter.
  const prefix = first.offset === 0 ? '' : `\n${definitions}`;
  const isEnd = last.offset + last.text.length === text.length;
  const suffix = isEnd ? '' : `end\n\n${first.offset === 0 ? definitions : ''}`;
  const nodes = parseMarkdown(prefix + batch.map((chunk) => chunk.text).join('') + suffix).children;

  return restorePositions(batch, nodes, prefix.length, isEnd);
}

function restorePositions(
  batch: readonly Chunk[],
  nodes: RootContent[],
  start: number,
  isEnd: boolean,
): RootContent[] | undefined {
  // An underlined heading below a link definition claims the definition's start, so the first node must win.
  const indexByStart = new Map(nodes.map((node, index) => [rangeOf(node)[0], index] as const).reverse());
  const kept: RootContent[][] = [];
  let offset = start;
  for (const chunk of batch) {
    const from = chunk.offset === 0 ? 0 : indexByStart.get(offset);
    offset += chunk.text.length;
    const to = isEnd && chunk === batch.at(-1) ? nodes.length : indexByStart.get(offset);
    if (from === undefined || to === undefined) return undefined;
    kept.push(moveTo(chunk, nodes.slice(from, to)));
  }
  return kept.flat();
}

function moveTo(chunk: Chunk, nodes: RootContent[]): RootContent[] {
  const { line = 0, offset = 0 } = nodes[0]?.position?.start ?? {};
  if (chunk.offset === 0 || (offset === chunk.offset && line === chunk.line)) return nodes;
  const move = (point: { line: number; column: number; offset?: number }) => ({
    line: point.line + chunk.line - line,
    column: point.column,
    offset: (point.offset ?? 0) + chunk.offset - offset,
  });
  walk({ type: 'root', children: nodes }, (node) => {
    if (node.position) node.position = { start: move(node.position.start), end: move(node.position.end) };
  });
  return nodes;
}
