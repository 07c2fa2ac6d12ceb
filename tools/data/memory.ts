/** What a step does and to what, as in `['links', 'docs/a.md']`. Joining the two for each page would be slow. */
export type StepName = readonly [kind: string, subject: string];

/**
 * Lets a run reuse the work of an earlier one. A step is a function whose result is plain data. While it runs, the
 * questions that it asks about the project are noted with their answers. A later run that gets the same answers takes
 * the result without calling the function.
 *
 * So a step must have no effect but its result, and what it uses must be either asked for while it runs, or named as
 * its `input`, or `given`. The configuration is given to every step. A result that JSON would alter is not remembered.
 */
export interface Memory {
  step<Result>(name: StepName, compute: () => Result, input?: string): Result;
  asyncStep<Result>(name: StepName, compute: () => Promise<Result>, input?: string): Result | Promise<Result>;
  /** A step that depends on nothing but its input, whatever it asks. It is the quickest to test. */
  derive<Result>(name: StepName, input: string, compute: () => Result): Result;
  /** Computes a value when it is first wanted. Every step that takes it depends on what it asked. */
  once<Value>(compute: () => Value): () => Value;
  /** Makes the steps that are running depend on the text of a document. */
  dependOn(document: string): void;
  /** Adds a kind of question. Calling the result asks it: the steps that are running then depend on that answer. */
  topic(name: string, answer: (key: string) => string): (key: string) => void;
  /** The same memory, for steps that all depend on one value. It is compared as JSON. */
  given(describe: () => unknown): Memory;
  /** The hash that a file with this text has. Undefined if nothing is remembered, since hashing would be a waste. */
  fingerprintOf(text: string): string | undefined;
}

export function once<Value>(compute: () => Value): () => Value {
  let computed: { readonly value: Value } | undefined;
  return () => {
    computed ??= { value: compute() };
    return computed.value;
  };
}

/** `Memory.once` for each key. */
export function onceForEach<Key, Value>(
  memory: Pick<Memory, 'once'>,
  compute: (key: Key) => Value,
): (key: Key) => Value {
  const values = new Map<Key, () => Value>();
  return (key) => {
    let value = values.get(key);
    if (!value) {
      value = memory.once(() => compute(key));
      values.set(key, value);
    }
    return value();
  };
}

export const NO_MEMORY: Memory = {
  step: (_name, compute) => compute(),
  asyncStep: (_name, compute) => compute(),
  derive: (_name, _input, compute) => compute(),
  once,
  dependOn: () => undefined,
  topic: () => () => undefined,
  given: () => NO_MEMORY,
  fingerprintOf: () => undefined,
};
