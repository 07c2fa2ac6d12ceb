/** A map whose keys are known, and whose values are made when they are first wanted. */
export class LazyMap<Value> implements ReadonlyMap<string, Value> {
  readonly #keys: () => readonly string[];
  readonly get: (key: string) => Value | undefined;

  /** `get` must have a value for each of the keys, and for no other. */
  constructor(keys: () => readonly string[], get: (key: string) => Value | undefined) {
    this.#keys = keys;
    this.get = get;
  }

  get size(): number {
    return this.#keys().length;
  }

  has(key: string): boolean {
    return this.get(key) !== undefined;
  }

  keys(): MapIterator<string> {
    return this.#keys().values();
  }

  values(): MapIterator<Value> {
    return this.#filled().values();
  }

  entries(): MapIterator<[string, Value]> {
    return this.#filled().entries();
  }

  forEach(visit: (value: Value, key: string, map: ReadonlyMap<string, Value>) => void): void {
    this.#filled().forEach(visit);
  }

  [Symbol.iterator](): MapIterator<[string, Value]> {
    return this.entries();
  }

  #filled(): Map<string, Value> {
    return new Map(this.#keys().map((key) => [key, this.get(key) as Value]));
  }
}
