import { gridOf } from '../../compile/cells/grid.js';
import { hasProseHeader } from '../../compile/cells/prose.js';
import { namesOf } from '../../compile/model.js';
import { tryDeclarations } from '../../compile/propose/proposal.js';
import { type Block, type Cell, type Document, regionAt, type TableBlock } from '../../markdown/document.js';
import { commonSteps, looseName, namesWithin } from '../code/names.js';

/** A block that may list what some code declares. A table is one for each column that could hold its names. */
export interface Candidate {
  readonly document: Document;
  readonly block: Block;
  /** The headings that it stands under, from the page's title down. */
  readonly headings: readonly string[];
  readonly kind: 'table' | 'list' | 'machine';
  /** The header of the names, if they are not in the first column. */
  readonly key?: string;
  /** As they are written, without remarks. */
  readonly written: readonly string[];
  /** In their loose spelling. */
  readonly names: ReadonlySet<string>;
}

export const FEWEST_NAMES = 3;
const MOST_WORDS = 4;
const KEY_COLUMNS = 3;
const MOVE_HEADER = /\b(?:from|to|next|target|transitions?|new st)|→|->/i;
const ARROW = /→|->|⟶|=>/;

export function candidatesIn(document: Document, text: string): Candidate[] {
  const trails = trailsOf(text);
  const declared = new Set(document.declarations.map(({ block }) => block));
  const ignored = new Set(document.marked.filter((index) => !declared.has(index)));
  return document.blocks.flatMap((block, index) => {
    if (ignored.has(index) || regionAt(document.regions, block.line)) return [];
    const states = mayBeMachine(block) ? statesOf(document, block) : undefined;
    const readings = states
      ? [{ kind: 'machine' as const, written: states }]
      : readingsOf(block).flatMap(withOuterNames);
    return readings
      .map((reading) => ({
        document,
        block,
        headings: trails[block.line - 1] ?? [],
        ...reading,
        names: new Set(reading.written.map(looseName)),
      }))
      .filter(({ names }) => names.size >= FEWEST_NAMES);
  });
}

/** For each line, the headings above it. A block knows only the nearest, which is often just "Options". */
function trailsOf(text: string): (readonly string[])[] {
  let trail: readonly string[] = [];
  let isInFence = false;
  return text.split('\n').map((line) => {
    if (/^\s*(?:```|~~~)/.test(line)) isInFence = !isInFence;
    const [, marks, title = ''] = (!isInFence && /^(#{1,6}) (.*)/.exec(line)) || [];
    if (marks) trail = [...Array.from(marks.slice(1), (_, level) => trail[level] ?? ''), title];
    return trail;
  });
}

function mayBeMachine(block: Block): boolean {
  if (block.type === 'diagram') return block.source.text.includes('stateDiagram');
  if (block.type === 'list')
    return block.items.length > 1 && block.items.every(({ text }) => ARROW.test(text));
  if (block.type !== 'table') return false;
  const firsts = new Set(block.rows.map(({ cells }) => cells[0]?.text));
  const isMatrix = block.header.filter(({ text }) => firsts.has(text)).length > 1;
  return isMatrix || block.header.some(({ text }) => MOVE_HEADER.test(text));
}

function statesOf(document: Document, block: Block): string[] | undefined {
  const { model } = tryDeclarations(document, [[block as TableBlock, { machine: 'Trial' }]]);
  const machine = model.broken.size === 0 ? model.definitions.get('Trial') : undefined;
  return machine?.kind === 'machine' ? namesOf(machine) : undefined;
}

/** Of `mail.host` and `mail.tls.key`, the type of `mail` declares `host` and `tls`. */
function withOuterNames<Reading extends Pick<Candidate, 'written'>>(reading: Reading): Reading[] {
  const { written } = reading;
  if (!written.some((name) => /\w(?:\[\])?\.\w/.test(name))) return [reading];
  const depth = commonSteps(written).length;
  const outer = new Set(written.flatMap((name) => name.replaceAll('[]', '').split('.')[depth] ?? []));
  return [reading, { ...reading, written: [...outer] }];
}

function readingsOf(block: Block): Pick<Candidate, 'kind' | 'key' | 'written'>[] {
  if (block.type === 'list') return [{ kind: 'list', written: namesIn(block.items) }];
  if (block.type !== 'table') return [];
  const { columns, rows } = gridOf(block);
  return columns
    .slice(0, KEY_COLUMNS)
    .filter((column) => column.index === 0 || !hasProseHeader(column))
    .map(({ index, header }) => ({
      kind: 'table',
      ...(index > 0 && { key: header }),
      written: namesIn(rows.flatMap(({ cells }) => cells[index] ?? [])),
    }));
}

/** None, unless most cells are names, and most of those differ. */
function namesIn(cells: readonly Cell[]): string[] {
  const found = cells.map(({ text, code, boldLead }) => {
    const lead = code?.length === 1 && code[0]?.[0] === 0 ? code[0][1] : boldLead;
    const names = namesWithin(text.slice(0, lead));
    return names.every(isName) ? names : [];
  });
  const named = found.filter((names) => names.length > 0);
  const distinct = new Set(named.map((names) => names.join()));
  return named.length >= cells.length * 0.7 && distinct.size >= named.length * 0.8 ? named.flat() : [];
}

/** Small numbers count the rows of any table. */
function isName(text: string): boolean {
  return text.length <= 80 && text.split(/\s+/).length <= MOST_WORDS && !/^[\d.]{1,2}$/.test(text);
}
