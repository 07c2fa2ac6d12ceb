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
export class Line {
  #index = new ScopeIndex<LinedUp>();
  #ids: string[] = [];
  #turns: Turn[] = [];

  /** What the last call worked out is kept, if its occupants are the first of these. */
  turnsOf(occupants: readonly Occupant[]): Turn[] {
    if (!this.#ids.every((id, position) => occupants[position]?.id === id))
      [this.#index, this.#ids, this.#turns] = [new ScopeIndex(), [], []];
    for (const occupant of occupants.slice(this.#ids.length)) this.#add(occupant);
    return [...this.#turns];
  }

  #add({ id, scope }: Occupant): void {
    const place: LinedUp = { id, scope, position: this.#ids.push(id) - 1, ahead: undefined };
    const near = this.#index.near(place);
    if (near.length > 0) this.#putBehind(near, place);
    this.#index.add(place);
  }

  #putBehind(near: ReturnType<ScopeIndex<LinedUp>['near']>, place: LinedUp): void {
    // Whatever stands earlier in a slot is already ahead of its last.
    const rivals = near
      .map(({ own, slot }) => ({ own, zone: slot.zone, rival: slot.values.at(-1) as LinedUp }))
      .sort((left, right) => right.rival.position - left.rival.position);
    for (const { own, zone, rival } of rivals) {
      const witness = isAhead(rival, place) ? undefined : findWitness(own, zone);
      if (witness === undefined) continue;
      putAhead(rival, place);
      this.#turns.push({ first: rival.id, second: place.id, witness });
    }
  }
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
