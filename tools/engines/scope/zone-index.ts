import { AffixIndex } from './affix-index.js';
import { mayMeet } from './area.js';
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
    const trail = [this.#root];
    const folder = literalNames(zone).reduce((above, name) => {
      const inner = folderIn(above, name);
      trail.push(inner);
      return inner;
    }, this.#root);
    if (folder.slots.get(zone.key)?.values.push(value)) return;
    this.#added += 1;
    const slot = { zone, values: [value], depth: trail.length, order: this.#added };
    folder.slots.set(zone.key, slot);
    this.#affixes.add(zone.area, slot);
    trail.forEach((above) => {
      above.size += 1;
    });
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
    const names = literalNames(zone);
    const trail = this.#trailTo(names);
    const own = trail[names.length];
    const above = (own ? trail.slice(0, -1) : trail).filter(({ slots }) => slots.size > 0);
    return own || above.length > 0 ? this.#findAmong(above, own, zone, ask) : undefined;
  }

  /** Among the slots in the folders above the zone, and those in and beneath its own. */
  #findAmong<Answer>(
    above: readonly Folder<Value>[],
    own: Folder<Value> | undefined,
    zone: Zone,
    ask: (slot: Slot<Value>) => Answer | undefined,
  ): Answer | undefined {
    const askIfNear = (slot: Slot<Value>) => (mayMeet(zone.area, slot.zone.area) ? ask(slot) : undefined);
    const size = above.reduce((sum, { slots }) => sum + slots.size, own?.size ?? 0);
    const few = size > FEW_SLOTS && this.#narrow(zone, size);
    if (few) return firstAnswer(few, askIfNear);
    return (
      firstAnswer(above, ({ slots }) => firstAnswer(slots.values(), askIfNear)) ??
      (own && firstBeneath(own, askIfNear))
    );
  }

  /** Fewer slots than the `size` that the folders leave, if the zone's affixes rule some out. */
  #narrow(zone: Zone, size: number): Slot<Value>[] | undefined {
    const names = literalNames(zone);
    const depth = this.#trailTo(names)
      .slice(0, names.length)
      .findIndex(({ slots }) => slots.size > FEW_SLOTS);
    return this.#affixes
      .narrow(zone.area, depth < 0 ? names.length : depth, size - 1)
      ?.sort((left, right) => left.depth - right.depth || left.order - right.order);
  }

  /** The root, and each folder on the way that exists. */
  #trailTo(names: readonly string[]): Folder<Value>[] {
    const trail = [this.#root];
    let folder: Folder<Value> | undefined = this.#root;
    for (let depth = 0; folder && depth < names.length; depth += 1) {
      folder = folder.folders.get(names[depth] ?? '');
      if (folder) trail.push(folder);
    }
    return trail;
  }
}

function folderIn<Value>({ folders }: Folder<Value>, name: string): Folder<Value> {
  const folder = folders.get(name) ?? emptyFolder<Value>();
  folders.set(name, folder);
  return folder;
}

function firstAnswer<Asked, Answer>(
  all: Iterable<Asked>,
  ask: (one: Asked) => Answer | undefined,
): Answer | undefined {
  for (const one of all) {
    const answer = ask(one);
    if (answer !== undefined) return answer;
  }
  return undefined;
}

/** Level by level. */
function firstBeneath<Value, Answer>(
  top: Folder<Value>,
  ask: (slot: Slot<Value>) => Answer | undefined,
): Answer | undefined {
  const pending = [top];
  return firstAnswer(pending, ({ slots, folders }) => {
    const answer = firstAnswer(slots.values(), ask);
    if (answer === undefined) for (const inner of folders.values()) pending.push(inner);
    return answer;
  });
}

function literalNames({ area: { names, ends } }: Zone): readonly string[] {
  const end = ends.findIndex(({ isFixed }) => !isFixed);
  return end < 0 ? names : names.slice(0, end);
}
