import type { Document, TableBlock } from '../../markdown/document.js';
import { stateNounOf } from './name.js';
import { faultsOf, type Proposal } from './proposal.js';

/** Whether some layout of a machine claims the table. */
export function isMachine(block: TableBlock, document: Document): boolean {
  return !faultsOf(document, [[block, { machine: 'Trial' }]]).some(
    ({ code, line }) => code === 'layout-ambiguous' && line === block.line,
  );
}

/** Pairs a machine with the table of its states, if the document has one that fits. */
export function withStates(proposal: Proposal, all: readonly Proposal[], document: Document): Proposal {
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
