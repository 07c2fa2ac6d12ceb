import type { Input, Rule } from './definition.js';
import { accepts, domainOf, OTHER, type Sample } from './partition.js';

export interface Analysis {
  /** The rules that win for some input. */
  readonly winners: ReadonlySet<Rule>;
  /** An input that no rule matches. */
  readonly gap?: Sample;
}

/** Deciding this is NP-hard in general, so the search counts its steps. Real tables need a few thousand. */
const MOST_STEPS = 3_000_000;

export function matches({ when }: Rule, given: Sample): boolean {
  return when.every((values, index) => accepts(values, given[index]));
}

/** Fixes one input after another, and keeps the rules that still match. Undefined if that takes too long. */
export function analyse(inputs: readonly Input[], rules: readonly Rule[]): Analysis | undefined {
  const winners = new Set<Rule>();
  const visited = new Set<string>();
  const numbers = new Map(rules.map((rule, index) => [rule, index]));
  const domains = inputs.map(domainOf);
  let gap: Sample | undefined;
  let steps = 0;

  const explore = (given: Sample, live: readonly Rule[]): void => {
    const [first] = live;
    const domain = domains[given.length];
    if (!first) gap ??= [...given, ...domains.slice(given.length).map((rest) => rest[0] ?? OTHER)];
    else if (!domain || first.when.slice(given.length).every((values) => !values)) winners.add(first);
    else branch(given, live, domain);
  };
  const branch = (given: Sample, live: readonly Rule[], domain: Sample): void => {
    for (const value of domain) {
      steps += live.length;
      if (steps > MOST_STEPS) return;
      const left = live.filter(({ when }) => accepts(when[given.length], value));
      const key = `${given.length}:${left.map((rule) => numbers.get(rule))}`;
      if (visited.has(key)) continue;
      visited.add(key);
      explore([...given, value], left);
    }
  };

  explore([], rules);
  return steps > MOST_STEPS ? undefined : { winners, gap };
}

export function describeSample(inputs: readonly Input[], sample: Sample): string {
  const fields = inputs.map(({ property }, index) => {
    const value = sample[index];
    return `${property}: ${value === OTHER ? '(any other value)' : JSON.stringify(value)}`;
  });
  return `{ ${fields.join(', ')} }`;
}
