import { findWitness } from '../../../scope/compare.js';
import { type Occupant, ScopeIndex } from './scope-index.js';

/** Two items that overlap, and the order in which to take them. */
export interface Turn {
  readonly first: string;
  readonly second: string;
  readonly witness: string;
}

interface LinedUp extends Occupant {
  readonly position: number;
  /** One bit for each position that this one comes after, directly or not. */
  ahead?: Uint32Array;
}

/**
 * Puts every two overlapping items in the order given, with no turn that others imply. So a thousand items in one
 * scope make a chain, and not half a million pairs.
 */
export function lineUp(occupants: readonly Occupant[]): Turn[] {
  const index = new ScopeIndex<LinedUp>();
  const turns: Turn[] = [];
  for (const [position, { id, scope }] of occupants.entries()) {
    const place: LinedUp = { id, scope, position };
    // Whatever stands earlier in a slot is already ahead of its last.
    const rivals = index
      .near(place)
      .flatMap(({ own, slot }) => slot.values.slice(-1).map((rival) => ({ own, zone: slot.zone, rival })))
      .sort((left, right) => right.rival.position - left.rival.position);
    for (const { own, zone, rival } of rivals) {
      const witness = isAhead(rival, place) ? undefined : findWitness(own, zone);
      if (witness === undefined) continue;
      putAhead(rival, place);
      turns.push({ first: rival.id, second: id, witness });
    }
    index.add(place);
  }
  return turns;
}

function isAhead({ position }: LinedUp, { ahead }: LinedUp): boolean {
  return ((ahead?.[position >>> 5] ?? 0) & (1 << position)) !== 0;
}

function putAhead(rival: LinedUp, place: LinedUp): void {
  const word = rival.position >>> 5;
  if (place.ahead)
    for (const [index, bits] of rival.ahead?.entries() ?? [])
      place.ahead[index] = (place.ahead[index] ?? 0) | bits;
  else {
    place.ahead = new Uint32Array(word + 1);
    place.ahead.set(rival.ahead ?? []);
  }
  place.ahead[word] = (place.ahead[word] ?? 0) | (1 << rival.position);
}
