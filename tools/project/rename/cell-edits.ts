import type { Range } from '../../data/source.js';
import { codeSpan, escapeText } from '../../emit/markdown-text.js';
import type { Edit } from '../../emit/splice.js';
import type { Cell, ListBlock, ParagraphBlock, TableBlock } from '../../markdown/document.js';
import { spanIn } from '../../markdown/text-runs.js';
import { keepAligned } from './alignment.js';
import { covers, type Lines } from './lines.js';
import { respell } from './spelling.js';
import type { Use } from './use.js';

type TextBlock = TableBlock | ListBlock | ParagraphBlock;

/** Rewrites names in Markdown. With `addsCodeSpans`, a bare name is put in backticks, so that it is read as written. */
export function editCells(
  block: TextBlock,
  uses: readonly Use[],
  lines: Lines,
  addsCodeSpans: boolean,
): Edit[] {
  const isInTable = block.type === 'table';
  const spans = cellsOf(block).flatMap((cell) =>
    (cell.code ?? []).map((range) => lines.rangeOf(spanIn(cell, range))),
  );
  const names = uses.map(({ range, from, to }): Edit => {
    const written = lines.text.slice(...range);
    const name = respell(written.replaceAll('\\', ''), from, to);
    const span = spans.find((one) => covers(one, range));
    // Between `<code>` tags, Markdown is still read.
    if (span && /` *$/.test(lines.text.slice(Math.max(0, span[0] - 4), span[0])))
      return { range, text: isInTable ? name.replaceAll('|', '\\|') : name };
    if (addsCodeSpans && !span) return { range, text: codeSpan(to, isInTable) };
    // Some formatters escape every underscore.
    const escaped = escapeText(name);
    return { range, text: written.includes('\\_') ? escaped.replace(/(?<!\\)_/g, '\\_') : escaped };
  });
  const edits = [...names, ...uses.flatMap(({ range }) => keepLink(range, lines))];
  return isInTable ? [...edits, ...keepAligned(block, edits, lines)] : edits;
}

/** In `[paid]` or `[paid][]`, the text is also the label that finds the address. So the old label is written out. */
function keepLink([start, end]: Range, { text, positionOf, rangeOfLine }: Lines): Edit[] {
  const [lineStart, lineEnd] = rangeOfLine(positionOf(start).line);
  const opening = /(?<![\]\\])\[([`*_]*)$/.exec(text.slice(lineStart, start));
  const closing = /^([`*_]*)\](\[\]|(?![[(]))/.exec(text.slice(end, lineEnd));
  if (!opening || !closing) return [];
  const label = `[${opening[1]}${text.slice(start, end)}${closing[1]}]`;
  if (!text.toLowerCase().includes(`${label.toLowerCase()}:`)) return [];
  const stop = end + closing[0].length;
  return [{ range: [stop - (closing[2]?.length ?? 0), stop], text: label }];
}

function cellsOf(block: TextBlock): readonly Cell[] {
  if (block.type === 'table') return [...block.header, ...block.rows.flatMap(({ cells }) => cells)];
  return block.type === 'list' ? block.items : [block.content];
}
