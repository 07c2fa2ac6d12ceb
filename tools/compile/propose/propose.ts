import type { Mapping } from '../../data/source.js';
import { isFatal, wholeFile } from '../../diagnostics/diagnostic.js';
import { type Document, type InlineDeclaration, regionAt, type TableBlock } from '../../markdown/document.js';
import { gridOf } from '../cells/grid.js';
import { DASH, readBoolean } from '../cells/values.js';
import { compile } from '../compile.js';
import type { Definition } from '../model.js';
import { columnWithRole } from '../schema/columns.js';
import { freeName, stateNounOf } from './name.js';

export interface Proposal {
  readonly block: TableBlock;
  /** Absent for a table that is generated, declared or ignored already. */
  readonly declaration?: Mapping;
  /** Its position among the tables under the same heading, if there are several. */
  readonly nth?: number;
  /** What would stop the declaration from compiling. */
  readonly obstacles: readonly string[];
}

/**
 * Guesses each table's kind by compiling it, so that a proposal and the compiler never disagree. `taken` holds the
 * names of other documents, and gains this one's.
 */
export function proposeDeclarations(document: Document, taken: Set<string>): Proposal[] {
  const tables = document.blocks.filter((block) => block.type === 'table');
  for (const name of document.declarations.flatMap(({ value }) => Object.values(value)))
    taken.add(String(name));
  const proposals: Proposal[] = [];
  for (const block of tables.filter(({ header }) => header.length > 0)) {
    const siblings = tables.filter(({ heading }) => heading === block.heading);
    const nth = siblings.length > 1 ? siblings.indexOf(block) + 1 : undefined;
    const isSettled =
      document.marked.includes(document.blocks.indexOf(block)) || regionAt(document.regions, block.line);
    const kind = isSettled ? undefined : kindOf(block, document);
    const declaration = kind && { [kind]: freeName(kind, block, document, taken) };
    proposals.push({
      block,
      nth,
      declaration,
      obstacles: declaration ? faultsOf(document, [[block, declaration]]).map(({ message }) => message) : [],
    });
  }
  return proposals.map((proposal) => withStates(proposal, proposals, document));
}

function faultsOf(document: Document, declared: readonly (readonly [TableBlock, Mapping])[]) {
  const { file } = document;
  const declarations = declared.map(([block, value], index): InlineDeclaration => {
    return {
      ...block,
      value,
      block: index,
      source: { file, format: 'json', text: JSON.stringify(value), line: block.line, indents: [] },
    };
  });
  const trial = { ...document, isNormative: false, blocks: declared.map(([block]) => block), declarations };
  return compile(new Map([[file, trial]]), { entries: [], locate: () => wholeFile(file) }).findings.filter(
    isFatal,
  );
}

function kindOf(block: TableBlock, document: Document): Definition['kind'] {
  const faults = (kind: string) => faultsOf(document, [[block, { [kind]: 'Trial' }]]);
  const grid = gridOf(block);
  if (grid.rows.length === 0 || block.damage) return 'table';
  // Fields come first, since one that is called `type` or `description` makes its table look like a matrix.
  if (/^field/.test(grid.columns[0]?.words ?? '') && columnWithRole(grid, 'field')) return 'schema';
  if (!faults('machine').some(({ code, line }) => code === 'layout-ambiguous' && line === block.line))
    return 'machine';
  if (columnWithRole(grid, 'field') && (columnWithRole(grid, 'type') ?? columnWithRole(grid, 'required')))
    return 'schema';
  const isTest = ({ text }: { text: string }): boolean => DASH.test(text) || readBoolean(text) !== undefined;
  const hasTests = grid.rows.every(({ cells }) => cells.slice(0, -1).some(isTest));
  const decides = /\b(?:result|outcome|decision|action|then)\b/.test(grid.columns.at(-1)?.words ?? '');
  return hasTests && decides && faults('classifier').length === 0 ? 'classifier' : 'table';
}

/** Pairs a machine with the table of its states, if the document has one that fits. */
function withStates(proposal: Proposal, all: readonly Proposal[], document: Document): Proposal {
  const { block, declaration } = proposal;
  if (!declaration?.machine) return proposal;
  const pairings = all.flatMap(({ block: listing, declaration: other }) => {
    // Unpaired, a table with the name of the machine's own type would clash with it.
    const isNamesake = other?.table === `${declaration.machine}State`;
    if (!other?.table || !(isNamesake || stateNounOf(listing))) return [];
    const linked = { ...declaration, states: other.table };
    const obstacles = faultsOf(document, [
      [listing, other],
      [block, linked],
    ]).map(({ message }) => message);
    return isNamesake || obstacles.length === 0 ? [{ isNamesake, linked, obstacles }] : [];
  });
  const pairing = pairings.find(({ isNamesake }) => isNamesake) ?? pairings[0];
  return pairing ? { ...proposal, declaration: pairing.linked, obstacles: pairing.obstacles } : proposal;
}
