import { type Document, regionAt, type TableBlock } from '../../markdown/document.js';
import { gridOf } from '../cells/grid.js';
import { DASH, readBoolean } from '../cells/values.js';
import type { Definition } from '../model.js';
import { columnWithRole } from '../schema/columns.js';
import { isMachine, withStates } from './machine.js';
import { freeName } from './name.js';
import { faultsOf, type Proposal } from './proposal.js';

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

function kindOf(block: TableBlock, document: Document): Definition['kind'] {
  const faults = (kind: string) => faultsOf(document, [[block, { [kind]: 'Trial' }]]);
  const grid = gridOf(block);
  if (grid.rows.length === 0 || block.damage) return 'table';
  // Fields come first, since one that is called `type` or `description` makes its table look like a matrix.
  if (/^field/.test(grid.columns[0]?.words ?? '') && columnWithRole(grid, 'field')) return 'schema';
  if (isMachine(block, document)) return 'machine';
  if (columnWithRole(grid, 'field') && (columnWithRole(grid, 'type') ?? columnWithRole(grid, 'required')))
    return 'schema';
  const isTest = ({ text }: { text: string }): boolean => DASH.test(text) || readBoolean(text) !== undefined;
  const hasTests = grid.rows.every(({ cells }) => cells.slice(0, -1).some(isTest));
  const decides = /\b(?:result|outcome|decision|action|then)\b/.test(grid.columns.at(-1)?.words ?? '');
  return hasTests && decides && faults('classifier').length === 0 ? 'classifier' : 'table';
}
