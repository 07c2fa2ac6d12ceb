import type { Scope, Zone } from '../../../scope/scope.js';
import { type Slot, ZoneIndex } from '../../../scope/zone-index.js';

export interface Occupant {
  readonly id: string;
  readonly scope: Scope;
}

/** Items by their zones. A path belongs to the item's repository, and a domain to all of them. */
export class ScopeIndex<Value extends Occupant> {
  readonly #indexes = new Map<string, ZoneIndex<Value>>();

  get isEmpty(): boolean {
    return this.#indexes.size === 0;
  }

  /** `home` is an id from the repository that its paths are in. */
  add(value: Value, home = value.id): void {
    value.scope.zones.forEach((zone) => {
      this.#indexFor(home, zone).add(zone, value);
    });
  }

  /** Each slot that may overlap one of the occupant's zones, with that zone. */
  near({ id, scope }: Occupant): { readonly own: Zone; readonly slot: Slot<Value> }[] {
    const found: { own: Zone; slot: Slot<Value> }[] = [];
    scope.zones.forEach((own) => {
      this.#indexFor(id, own).findNear(own, (slot) => void found.push({ own, slot }));
    });
    return found;
  }

  #indexFor(id: string, { area }: Zone): ZoneIndex<Value> {
    const key = area.kind === 'domain' ? '#' : repositoryOf(id);
    const index = this.#indexes.get(key) ?? new ZoneIndex<Value>();
    this.#indexes.set(key, index);
    return index;
  }
}

/** Empty unless the export spans repositories. */
export function repositoryOf(id: string): string {
  return id.slice(0, id.indexOf('#'));
}
