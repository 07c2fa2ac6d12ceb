import type { Mapping } from '../../data/source.js';
import { type Document, regionAt, type TableBlock } from '../../markdown/document.js';
import { gridOf } from '../cells/grid.js';
import type { Definition } from '../model.js';
import { columnWithRole } from '../schema/columns.js';
import { guessClassifier } from './classifier.js';
import { proposeDrawnMachines } from './drawn-machine.js';
import { isMachine, withWarnings } from './machine.js';
import { withStates } from './machine-states.js';
import { freeName } from './name.js';
import { faultsOf, type Proposal } from './proposal.js';
import { tableOptions } from './table.js';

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
    const guess = isSettled ? undefined : guessKind(block, document);
    const declaration = guess && {
      [guess.kind]: freeName(guess.kind, block, document, taken),
      ...guess.options,
    };
    proposals.push({
      block,
      nth,
      declaration,
      obstacles: declaration ? faultsOf(document, [[block, declaration]]).map(({ message }) => message) : [],
    });
  }
  const all = [...proposals, ...proposeDrawnMachines(document, proposals, taken)];
  const linked = withStates(all, document, taken);
  return linked
    .map((proposal) => withWarnings(proposal, linked, document))
    .sort((left, right) => left.block.line - right.block.line);
}

function guessKind(block: TableBlock, document: Document): { kind: Definition['kind']; options?: Mapping } {
  const grid = gridOf(block);
  if (grid.rows.length === 0 || block.damage) return { kind: 'table' };
  const names = columnWithRole(grid, 'field');
  const hasFields =
    names && (['type', 'required', 'default'] as const).some((role) => columnWithRole(grid, role));
  // Fields come first, since one that is called `type` or `description` makes its table look like a matrix.
  if (names && /^field/.test(grid.columns[0]?.words ?? '')) return { kind: 'schema' };
  const classifier = hasFields ? undefined : guessClassifier(block, grid, document);
  if (!classifier?.isDistinct && isMachine(block, document)) return { kind: 'machine' };
  if (hasFields) return { kind: 'schema' };
  if (classifier) return { kind: 'classifier', options: classifier.options };
  return { kind: 'table', options: tableOptions(block, grid, document) };
}
