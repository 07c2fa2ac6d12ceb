import type { Memory } from '../../data/memory.js';
import { digest } from './entries.js';

type Fact = readonly [topic: string, key: string, answer: string];

export interface Step {
  readonly input: string;
  readonly facts: readonly Fact[];
  readonly result: unknown;
  /** The number of the last run that used it. */
  usedIn: number;
}

/** What runs in one project have computed, by the names of the steps. */
export interface Steps {
  readonly byName: Map<string, Step>;
  runs: number;
  /** The names of those that this run has computed. */
  readonly fresh: Set<string>;
}

/** The keys that have been asked for, by topic. */
type Questions = Map<string, Set<string>>;

/** One run's use of the steps. */
export class Recorder {
  readonly #steps: Steps;
  readonly #answerers = new Map<string, (key: string) => string>();
  /** Steps that overlap in time each note the other's questions too, which costs speed but never truth. */
  readonly #running = new Set<Questions>();

  constructor(steps: Steps) {
    this.#steps = steps;
  }

  topic(name: string, answer: (key: string) => string): (key: string) => void {
    this.#answerers.set(name, answer);
    return (key) => this.#note(name, key);
  }

  memory(dependOn: Memory['dependOn'], given = ''): Memory {
    return {
      dependOn,
      step: (name, compute, input = '') => this.#step(name, given + input, compute),
      asyncStep: async (name, compute, input = '') => this.#step(name, given + input, compute),
      once: (compute) => this.#once(compute),
      topic: (name, answer) => this.topic(name, answer),
      given: (describe) => this.memory(dependOn, digest(given + JSON.stringify(describe()))),
      fingerprintOf: digest,
    };
  }

  #note(topic: string, key: string): void {
    if (this.#running.size === 0) return;
    for (const questions of this.#running) questions.set(topic, (questions.get(topic) ?? new Set()).add(key));
  }

  #step<Result>(name: string, input: string, compute: () => Result): Result {
    const { byName, runs } = this.#steps;
    const known = byName.get(name);
    if (known?.input === input && this.#stillHold(known.facts)) {
      known.usedIn = runs;
      if (this.#running.size > 0) for (const [topic, key] of known.facts) this.#note(topic, key);
      return known.result as Result;
    }
    const questions: Questions = new Map();
    return this.#noting(questions, compute, (result) => {
      byName.set(name, { input, facts: this.#answer(questions), result, usedIn: runs });
      this.#steps.fresh.add(name);
    });
  }

  #once<Value>(compute: () => Value): () => Value {
    const questions: Questions = new Map();
    let computed: { readonly value: Value } | undefined;
    return () => {
      if (computed) for (const [topic, keys] of questions) for (const key of keys) this.#note(topic, key);
      computed ??= { value: this.#noting(questions, compute) };
      return computed.value;
    };
  }

  /** Notes what `compute` asks until it returns or, if it returns a promise, until that settles. */
  #noting<Result>(questions: Questions, compute: () => Result, keep?: (result: unknown) => void): Result {
    const stop = (): boolean => this.#running.delete(questions);
    const finish = <Value>(value: Value): Value => {
      stop();
      keep?.(value);
      return value;
    };
    this.#running.add(questions);
    try {
      const result = compute();
      return result instanceof Promise ? (result.then(finish).finally(stop) as Result) : finish(result);
    } catch (error) {
      stop();
      throw error;
    }
  }

  #stillHold(facts: readonly Fact[]): boolean {
    return facts.every((fact) => this.#answerers.get(fact[0])?.(fact[1]) === fact[2]);
  }

  #answer(questions: Questions): Fact[] {
    return [...questions].flatMap(([topic, keys]) =>
      Array.from(keys, (key): Fact => [topic, key, this.#answerers.get(topic)?.(key) ?? '']),
    );
  }
}
