import { keyOfName, type Occurrence } from '../../compile/occurrences.js';
import { fileSource, type Range } from '../../data/source.js';
import { FILE_BYTES } from '../../diagnostics/limits.js';
import type { Edit } from '../../emit/splice.js';
import type { Block, Document } from '../../markdown/document.js';
import type { Project } from '../load.js';
import type { TextFile } from '../text-file.js';
import { editCells } from './cell-edits.js';
import { editData } from './data-edits.js';
import { editDiagram } from './diagram-edits.js';
import { type Lines, linesOf } from './lines.js';
import type { Renamings } from './renamings.js';
import { spellingOf } from './target.js';
import type { Use } from './use.js';

export interface Position {
  /** From 1, and columns in UTF-16 code units. */
  readonly line: number;
  readonly column: number;
}

/** `range` holds the same two places as offsets in the file's `text`. */
export interface TextEdit extends Edit {
  readonly start: Position;
  readonly end: Position;
}

export interface FileEdits {
  /** As findings name it. */
  readonly file: string;
  /** The same with symbolic links resolved. */
  readonly real: string;
  readonly before: TextFile;
  /** In the order of the text. None overlaps another. */
  readonly edits: readonly TextEdit[];
  /** How many places name what is renamed. */
  readonly uses: number;
}

/** The edits that rewrite each occurrence of the renamed names, in the syntax that it stands in. */
export function editFiles(
  project: Project,
  occurrences: readonly Occurrence[],
  renamings: Renamings,
  addsCodeSpans: boolean,
): FileEdits[] {
  const { snapshot, sources } = project;
  const byFile = new Map<string, Occurrence[]>();
  for (const one of occurrences.filter((name) => renamings.has(keyOfName(name)))) {
    const { real } = snapshot.resolve(one.place.file);
    const found = byFile.get(real) ?? [];
    found.push(one);
    byFile.set(real, found);
  }
  return [...byFile].flatMap(([real, found]) => {
    const file = found[0]?.place.file ?? real;
    const read = snapshot.read(file, FILE_BYTES);
    if (!read || 'findings' in read) return [];
    const lines = linesOf(read.value.text);
    const uses = usesIn(found, renamings, lines);
    const document = sources.get(real)?.document;
    const proposed = document
      ? editPage(document, uses, lines, addsCodeSpans)
      : editData(fileSource(file, lines.text), uses, lines);
    const edits = proposed
      .filter(({ range, text }) => lines.text.slice(...range) !== text)
      .sort(({ range: left }, { range: right }) => left[0] - right[0] || left[1] - right[1])
      .map((edit) => ({
        ...edit,
        start: lines.positionOf(edit.range[0]),
        end: lines.positionOf(edit.range[1]),
      }));
    return edits.length > 0 ? [{ file, real, before: read.value, edits, uses: uses.length }] : [];
  });
}

/** One for each place, though it may hold two names. */
function usesIn(occurrences: readonly Occurrence[], renamings: Renamings, lines: Lines): Use[] {
  const uses = new Map<number, Use>();
  for (const one of occurrences) {
    const range = lines.rangeOf(one.place);
    const to = renamings.get(keyOfName(one))?.to ?? '';
    if (!uses.has(range[0]))
      uses.set(range[0], { range, from: spellingOf(one), to, isDefinition: one.role === 'defines' });
  }
  return [...uses.values()];
}

function editPage(document: Document, uses: readonly Use[], lines: Lines, addsCodeSpans: boolean): Edit[] {
  const left = new Set(uses);
  const take = ([start, end]: Range): Use[] =>
    [...left].filter((use) => start <= use.range[0] && use.range[0] < end && left.delete(use));
  const inComments = [...document.declarations, ...document.regions].flatMap((comment) => {
    const inside = take(document.comments.find(([start]) => start === lines.rangeOf(comment)[0]) ?? [0, 0]);
    return inside.length > 0 ? editData(comment.source, inside, lines) : [];
  });
  // A list holds the blocks that stand in its items, so the later block goes first.
  const inBlocks = document.blocks
    .toSorted((a, b) => b.line - a.line)
    .flatMap((block) => {
      const inside = take([lines.rangeOfLine(block.line)[0], lines.rangeOfLine(block.lastLine)[1]]);
      return inside.length > 0 ? editBlock(block, inside, lines, addsCodeSpans) : [];
    });
  return [...inComments, ...inBlocks];
}

function editBlock(block: Block, uses: readonly Use[], lines: Lines, addsCodeSpans: boolean): Edit[] {
  if (block.type === 'data') return editData(block.source, uses, lines);
  return block.type === 'diagram'
    ? editDiagram(block, uses, lines)
    : editCells(block, uses, lines, addsCodeSpans);
}
