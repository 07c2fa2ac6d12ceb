import { entryOf } from '../map-entry.js';
import type { Budget } from '../model/model.js';
import { type Charges, ledgerOf, noCharges, type State } from './state.js';

export function charge(state: State, budget: Budget, charges: Charges): void {
  const own = ledgerOf(state, budget);
  addTo(own, charges);
  addTo(entryOf(state.unsummed, budget, noCharges), charges);
  if (own.spent + own.committed + own.setAside + budget.given > budget.record.units)
    state.overdrawn.add(budget);
  else state.overdrawn.delete(budget);
}

/** Of a budget and all beneath it. */
export function totalChargesOf(state: State, budget: Budget): Charges {
  sumCharges(state);
  return ledgerOf(state, budget).total;
}

/** Totals are brought up to date only on demand, since few events need them and a tree may be deep. */
function sumCharges(state: State): void {
  for (const [charged, charges] of state.unsummed) {
    for (let above: Budget | undefined = charged; above; above = above.parent)
      addTo(ledgerOf(state, above).total, charges);
    state.unsummed.delete(charged);
  }
}

function addTo(sum: Charges, { spent, committed, setAside }: Charges): void {
  sum.spent += spent;
  sum.committed += committed;
  sum.setAside += setAside;
}

/**
 * What the budget's own nodes may still take: with nothing in flight, and as things stand. A reservation that is
 * already in a log may take what is set aside.
 */
export function unitsLeft(state: State, budget: Budget, isStored = false): { unspent: number; free: number } {
  const inFlight = ({ committed, setAside }: Charges): number => committed + (isStored ? 0 : setAside);
  const isAllGiven = budget.lastGivenIn <= state.version;
  const own = ledgerOf(state, budget);
  let unspent = budget.record.units - (isAllGiven ? budget.given : givenSoFar(state, budget)) - own.spent;
  let free = unspent - inFlight(own);
  // While every budget keeps within its own units, none above this one can have less left than it has.
  if (isAllGiven && state.overdrawn.size === 0) return { unspent, free };
  sumCharges(state);
  for (let above: Budget | undefined = budget; above; above = above.parent) {
    const { total } = ledgerOf(state, above);
    unspent = Math.min(unspent, above.record.units - total.spent);
    free = Math.min(free, above.record.units - total.spent - inFlight(total));
  }
  return { unspent: Math.max(0, unspent), free: Math.max(0, free) };
}

function givenSoFar({ version }: State, { children }: Budget): number {
  return children.reduce((sum, { since, record }) => sum + (since <= version ? record.units : 0), 0);
}
