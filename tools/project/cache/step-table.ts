import type { StepName } from '../../data/memory.js';

/** A question that a step asked, and the answer that it got. */
export type Fact = readonly [topic: string, key: string, answer: string];

export interface Step {
  readonly name: StepName;
  readonly given: string;
  readonly input: string;
  readonly facts: readonly Fact[];
  readonly result: unknown;
  /** The number of the last run that used it. */
  usedIn: number;
}

/** The latest step of each name. */
export class StepTable {
  readonly #byKind = new Map<string, Map<string, Step>>();

  constructor(steps: readonly Step[] = []) {
    for (const step of steps) this.add(step);
  }

  get size(): number {
    return [...this.#byKind.values()].reduce((sum, { size }) => sum + size, 0);
  }

  all(): Step[] {
    return [...this.#byKind.values()].flatMap((steps) => [...steps.values()]);
  }

  get(name: StepName): Step | undefined {
    return this.#byKind.get(name[0])?.get(name[1]);
  }

  add(step: Step): void {
    const steps = this.#byKind.get(step.name[0]) ?? new Map<string, Step>();
    this.#byKind.set(step.name[0], steps.set(step.name[1], step));
  }

  forget(isUnwanted: (step: Step) => boolean): void {
    for (const steps of this.#byKind.values())
      steps.forEach((step, subject) => {
        if (isUnwanted(step)) steps.delete(subject);
      });
  }
}
