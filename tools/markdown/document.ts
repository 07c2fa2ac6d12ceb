import type { DataSource, Mapping, Range, SourceText } from '../data/source.js';
import type { Finding, Span } from '../diagnostics/diagnostic.js';

/**
 * How much of a page is read. `outline` has its headings, links and comments and, if it has a comment for normark,
 * its tables, its fences and each block below such a comment. `blocks` has every table, fence and outer list, and
 * `prose` the paragraphs too.
 */
export type Detail = 'outline' | 'blocks' | 'prose';

/** How rendering changed what the author typed. */
export type Alteration = 'emphasis' | 'tag' | 'strikethrough' | 'invisible' | 'markup';

/** A stretch of a cell's text, and where it is written. The two lengths differ for an escape or an entity. */
export type TextRun = readonly [start: number, end: number, line: number, column: number, length: number];

export interface CellLink {
  /** The stretch of the cell's text that is linked. */
  readonly range: Range;
  /** As written, or as its label is defined. `targetOf` says where it leads. */
  readonly url: string;
}

/** The text that GitHub shows for a table cell, a list item or a paragraph. */
export interface Cell extends Span {
  readonly text: string;
  /** The stretches of `text` that are code spans. */
  readonly code?: readonly Range[];
  readonly links?: readonly CellLink[];
  readonly alteration?: Alteration;
  /** Whether it refers to a footnote, whose mark `text` lacks. */
  readonly hasFootnote?: true;
  /** How many characters at the start are bold. */
  readonly boldLead?: number;
  /** Absent if the text stands unbroken in the middle of the span, as it does between backticks. Ask `spanIn`. */
  readonly runs?: readonly TextRun[];
}

export interface Row extends Span {
  /** As written, so there may be more or fewer than the header has. */
  readonly cells: readonly Cell[];
}

export interface Damage extends Span {
  readonly cause: 'cut' | 'unparsed' | 'merge' | 'markup' | 'ambiguous';
}

interface BlockBase extends Span {
  /** The plain text of the nearest heading above. */
  readonly heading: string;
  /** The headings of the sections round that heading's, the outermost first. */
  readonly outerHeadings?: readonly string[];
  /** What a link to that heading has after its `#`. */
  readonly anchor: string;
  /** The last line of the paragraph right above, as it was typed. */
  readonly caption?: string;
  readonly lastLine: number;
  readonly damage?: Damage;
}

export interface TableBlock extends BlockBase {
  readonly type: 'table';
  /** Empty for text that was meant as a table and did not become one. */
  readonly header: readonly Cell[];
  readonly rows: readonly Row[];
}

export interface ListBlock extends BlockBase {
  readonly type: 'list';
  readonly items: readonly Cell[];
  /** The first list that stands inside an item. */
  readonly sublist?: Span;
}

export interface ParagraphBlock extends BlockBase {
  readonly type: 'paragraph';
  readonly content: Cell;
}

export interface DataBlock extends BlockBase {
  readonly type: 'data';
  readonly source: DataSource;
}

/** A `mermaid` fence. `placeOfRange` leads from a stretch of its text back to the page. */
export interface DiagramBlock extends BlockBase {
  readonly type: 'diagram';
  readonly source: SourceText;
}

export type Block = TableBlock | ListBlock | ParagraphBlock | DataBlock | DiagramBlock;

/** A normark comment whose body is a YAML mapping. */
export interface Directive extends Span {
  readonly source: DataSource;
  readonly value: Mapping;
}

export interface InlineDeclaration extends Directive {
  /** The index of the block below it. */
  readonly block?: number;
}

export interface Region extends Directive {
  /** The offsets of everything between the two markers. */
  readonly content: Range;
  /** What each of its lines starts with, in a quote or a list. */
  readonly margin: string;
  readonly lastLine: number;
}

export interface Link extends Span {
  readonly url: string;
  /** The offsets of the destination as written. */
  readonly range: Range;
}

/** All that normark needs of one document: plain data, and a function of its path and text alone. */
export interface Document {
  readonly file: string;
  readonly title?: string;
  readonly description?: string;
  readonly corpusVisible?: { readonly value: boolean; readonly span: Span };
  /** The offset just past the front matter. */
  readonly bodyStart: number;
  readonly isNormative: boolean;
  readonly blocks: readonly Block[];
  readonly declarations: readonly InlineDeclaration[];
  /** The indexes of blocks under any normark comment, `ignore` and unreadable ones included. */
  readonly marked: readonly number[];
  readonly regions: readonly Region[];
  /** The offsets of every normark comment. */
  readonly comments: readonly Range[];
  readonly links: readonly Link[];
  /** The relative paths that an MDX page imports. */
  readonly imports: readonly Link[];
  readonly anchors: readonly string[];
  readonly findings: readonly Finding[];
}

export function emptyDocument(file: string, findings: readonly Finding[]): Document {
  return {
    file,
    bodyStart: 0,
    isNormative: false,
    blocks: [],
    declarations: [],
    marked: [],
    regions: [],
    comments: [],
    links: [],
    imports: [],
    anchors: [],
    findings,
  };
}

export function regionAt(regions: readonly Region[], line: number): Region | undefined {
  return regions.find((region) => line > region.line && line < region.lastLine);
}
