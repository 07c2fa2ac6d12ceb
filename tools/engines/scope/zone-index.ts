import { mayMeet, WILDCARD } from './area.js';
import type { Zone } from './scope.js';

/** The values that were added under one zone, oldest first. */
export interface Slot<Value> {
  readonly zone: Zone;
  readonly values: Value[];
}

interface Folder<Value> {
  readonly slots: Map<string, Slot<Value>>;
  readonly folders: Map<string, Folder<Value>>;
}

const emptyFolder = <Value>(): Folder<Value> => ({ slots: new Map(), folders: new Map() });

/** Zones by the folders that they start with, so that finding overlaps does not compare every pair. */
export class ZoneIndex<Value> {
  readonly #root = emptyFolder<Value>();

  add(zone: Zone, value: Value): void {
    let folder = this.#root;
    for (const name of literalNames(zone)) {
      const next = folder.folders.get(name) ?? emptyFolder<Value>();
      folder.folders.set(name, next);
      folder = next;
    }
    const slot = folder.slots.get(zone.key) ?? { zone, values: [] };
    slot.values.push(value);
    folder.slots.set(zone.key, slot);
  }

  /** Folders that this empties go too, so that `near` costs no more for all that was ever added. */
  remove(zone: Zone, value: Value): void {
    const names = literalNames(zone);
    const trail: (Folder<Value> | undefined)[] = [this.#root];
    for (const name of names) trail.push(trail.at(-1)?.folders.get(name));
    const values = trail.at(-1)?.slots.get(zone.key)?.values ?? [];
    if (values.includes(value)) values.splice(values.indexOf(value), 1);
    if (values.length === 0) trail.at(-1)?.slots.delete(zone.key);
    for (const name of names.toReversed()) {
      const folder = trail.pop();
      if (folder?.slots.size === 0 && folder.folders.size === 0) trail.at(-1)?.folders.delete(name);
    }
  }

  /** Every slot that may overlap the zone. `findWitness` says whether it does. */
  near(zone: Zone): Slot<Value>[] {
    const above: Folder<Value>[] = [];
    let folder: Folder<Value> | undefined = this.#root;
    for (const name of literalNames(zone)) {
      if (folder) above.push(folder);
      folder = folder?.folders.get(name);
    }
    const beneath = folder ? [folder] : [];
    for (const { folders } of beneath) for (const inner of folders.values()) beneath.push(inner);
    const found: Slot<Value>[] = [];
    for (const { slots } of [...above, ...beneath])
      for (const slot of slots.values()) if (mayMeet(zone.area, slot.zone.area)) found.push(slot);
    return found;
  }
}

function literalNames({ area: { names } }: Zone): readonly string[] {
  const end = names.findIndex((name) => WILDCARD.test(name));
  return end < 0 ? names : names.slice(0, end);
}
