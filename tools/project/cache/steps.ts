import type { Memory, StepName } from '../../data/memory.js';
import { survivesJson } from '../../data/survives-json.js';
import { digest } from './entries.js';
import type { Fact, Step, StepTable } from './step-table.js';
import type { TreeVersion } from './tree-version.js';

/** What runs in one project have computed. */
export interface Steps {
  readonly table: StepTable;
  tree: TreeVersion;
  runs: number;
  /** Those that this run has computed. */
  readonly fresh: Set<Step>;
}

/** The keys that have been asked for, by topic. */
type Questions = Map<string, Set<string>>;

/** One run's `Memory`: it notes what each step asks, and reuses a step whose answers still hold. */
export class Recorder {
  readonly #steps: Steps;
  readonly #answerers = new Map<string, (key: string) => string>();
  /** Steps that overlap in time each note the other's questions too, which costs speed but never truth. */
  #running = new Set<Questions>();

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
      step: (name, compute, input = '') => this.#step(name, given, input, compute),
      asyncStep: (name, compute, input = '') => this.#step(name, given, input, compute),
      derive: (name, input, compute) => this.#step(name, given, input, () => this.#unnoted(compute)),
      once: (compute) => this.#once(compute),
      topic: (name, answer) => this.topic(name, answer),
      given: (describe) => this.memory(dependOn, digest(given + JSON.stringify(describe())).slice(0, 24)),
      fingerprintOf: digest,
    };
  }

  #note(topic: string, key: string): void {
    if (this.#running.size === 0) return;
    for (const questions of this.#running) questions.set(topic, (questions.get(topic) ?? new Set()).add(key));
  }

  #step<Result>(name: StepName, given: string, input: string, compute: () => Result): Result {
    const { table, runs, fresh } = this.#steps;
    const known = table.get(name);
    if (known?.given === given && known.input === input && this.#stillHold(known.facts)) {
      known.usedIn = runs;
      if (this.#running.size > 0) for (const [topic, key] of known.facts) this.#note(topic, key);
      return known.result as Result;
    }
    const questions: Questions = new Map();
    return this.#noting(questions, compute, (result) => {
      if (!survivesJson(result)) return;
      const step = { name, given, input, facts: this.#answer(questions), result, usedIn: runs };
      table.add(step);
      fresh.add(step);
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

  /** What is asked in finding an answer is no question of the steps that are running. */
  #unnoted<Value>(compute: () => Value): Value {
    const running = this.#running;
    if (running.size === 0) return compute();
    this.#running = new Set();
    try {
      return compute();
    } finally {
      this.#running = running;
    }
  }

  #stillHold(facts: readonly Fact[]): boolean {
    return (
      facts.length === 0 ||
      this.#unnoted(() => facts.every((fact) => this.#answerers.get(fact[0])?.(fact[1]) === fact[2]))
    );
  }

  #answer(questions: Questions): Fact[] {
    return this.#unnoted(() =>
      [...questions].flatMap(([topic, keys]) =>
        Array.from(keys, (key): Fact => [topic, key, this.#answerers.get(topic)?.(key) ?? '']),
      ),
    );
  }
}
