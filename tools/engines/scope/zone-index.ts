import { AffixIndex } from './affix-index.js';
import { mayMeet, WILDCARD } from './area.js';
import type { Zone } from './scope.js';

/** The values that were added under one zone, oldest first. */
export interface Slot<Value> {
  readonly zone: Zone;
  readonly values: Value[];
}

interface FiledSlot<Value> extends Slot<Value> {
  readonly depth: number;
  readonly order: number;
}

interface Folder<Value> {
  readonly slots: Map<string, FiledSlot<Value>>;
  readonly folders: Map<string, Folder<Value>>;
  /** The slots in it and beneath it. */
  size: number;
}

/** Up to this many slots are simply compared. */
const FEW_SLOTS = 64;

const emptyFolder = <Value>(): Folder<Value> => ({ slots: new Map(), folders: new Map(), size: 0 });

/** Zones by the folders that they start with, so that finding overlaps does not compare every pair. */
export class ZoneIndex<Value> {
  readonly #root = emptyFolder<Value>();
  readonly #affixes = new AffixIndex<FiledSlot<Value>>();
  #added = 0;

  add(zone: Zone, value: Value): void {
    let folder = this.#root;
    const trail = [folder];
    for (const name of literalNames(zone)) {
      const next = folder.folders.get(name) ?? emptyFolder<Value>();
      folder.folders.set(name, next);
      trail.push(next);
      folder = next;
    }
    if (folder.slots.get(zone.key)?.values.push(value)) return;
    this.#added += 1;
    const slot = { zone, values: [value], depth: trail.length, order: this.#added };
    folder.slots.set(zone.key, slot);
    this.#affixes.add(zone.area, slot);
    for (const above of trail) above.size += 1;
  }

  /** Folders that this empties go too, so that `near` costs no more for all that was ever added. */
  remove(zone: Zone, value: Value): void {
    const names = literalNames(zone);
    const trail = this.#trailTo(names);
    const slot = trail[names.length]?.slots.get(zone.key);
    if (!slot?.values.includes(value)) return;
    slot.values.splice(slot.values.indexOf(value), 1);
    if (slot.values.length > 0) return;
    trail.at(-1)?.slots.delete(zone.key);
    this.#affixes.remove(slot.zone.area, slot);
    for (const [depth, folder] of trail.entries()) {
      folder.size -= 1;
      if (folder.size === 0) trail[depth - 1]?.folders.delete(names[depth - 1] ?? '');
    }
  }

  /** Every slot that may overlap the zone, shallowest first. `findWitness` says whether it does. */
  near(zone: Zone): Slot<Value>[] {
    const found: Slot<Value>[] = [];
    this.findNear(zone, (slot) => void found.push(slot));
    return found;
  }

  /** The first answer that `ask` gives for a slot that may overlap the zone. */
  findNear<Answer>(zone: Zone, ask: (slot: Slot<Value>) => Answer | undefined): Answer | undefined {
    for (const slots of this.#candidates(zone))
      for (const slot of slots) {
        const answer = mayMeet(zone.area, slot.zone.area) ? ask(slot) : undefined;
        if (answer !== undefined) return answer;
      }
    return undefined;
  }

  *#candidates(zone: Zone): Iterable<Iterable<Slot<Value>>> {
    const names = literalNames(zone);
    const trail = this.#trailTo(names);
    const [above, beneath] = [trail.slice(0, names.length), trail.slice(names.length)];
    const size = above.reduce((sum, { slots }) => sum + slots.size, beneath[0]?.size ?? 0);
    const depth = above.findIndex(({ slots }) => slots.size > FEW_SLOTS);
    const few =
      size > FEW_SLOTS && this.#affixes.narrow(zone.area, depth < 0 ? names.length : depth, size - 1);
    if (few) {
      yield few.sort((left, right) => left.depth - right.depth || left.order - right.order);
      return;
    }
    for (const { slots } of above) if (slots.size > 0) yield slots.values();
    for (const { slots, folders } of beneath) {
      if (slots.size > 0) yield slots.values();
      for (const inner of folders.values()) beneath.push(inner);
    }
  }

  /** The root, and each folder on the way that exists. */
  #trailTo(names: readonly string[]): Folder<Value>[] {
    const trail = [this.#root];
    for (const name of names) {
      const next = trail.at(-1)?.folders.get(name);
      if (!next) break;
      trail.push(next);
    }
    return trail;
  }
}

function literalNames({ area: { names } }: Zone): readonly string[] {
  const end = names.findIndex((name) => WILDCARD.test(name));
  return end < 0 ? names : names.slice(0, end);
}
