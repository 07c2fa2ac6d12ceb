import type { ClassifierDefinition, Condition, Rule } from '../../compile/classifier/definition.js';
import { accepts } from '../../compile/classifier/partition.js';
import type { Scalar } from '../../compile/definition.js';
import { allows, type Dimension } from './dimensions.js';

/** An input for which two versions of a classifier disagree, with the row that wins in each. */
export interface Divergence {
  readonly given: readonly Scalar[];
  readonly before?: Rule;
  readonly after?: Rule;
}

/** A rule with its conditions in the order of the dimensions. */
interface Aligned {
  readonly rule: Rule;
  readonly when: readonly (ReadonlySet<Scalar> | undefined)[];
  /** Equal for rows that say the same, in either version. */
  readonly identity: number;
}

interface Live {
  readonly before: readonly Aligned[];
  readonly after: readonly Aligned[];
}

/** Deciding this is NP-hard in general, so the search counts its steps. */
const MOST_STEPS = 20_000_000;

/**
 * Fixes one input after another in both versions at once. It gives one example for each old result and new winning
 * row, or undefined if that allows too long. Inputs that the new version refuses are left out.
 */
export function findDivergences(
  dimensions: readonly Dimension[],
  before: ClassifierDefinition,
  after: ClassifierDefinition,
): Divergence[] | undefined {
  const found = new Map<string, Divergence>();
  const visited = new Set<string>();
  const choices = dimensions.map(choicesOf);
  const lastWidened = choices.findLastIndex((values) => values.some(({ isNew }) => isNew));
  let steps = 0;

  const explore = (given: readonly Scalar[], live: Live): void => {
    const depth = given.length;
    const [old, fresh] = [live.before, live.after].map((rules) =>
      rules.map(({ identity }) => identity).join(),
    );
    const key = `${depth} ${old} ${fresh}`;
    if (visited.has(key) || (old === fresh && depth > lastWidened)) return;
    visited.add(key);
    if (depth === dimensions.length) note(given, live, found);
    for (const { value, isNew } of choices[depth] ?? []) {
      steps += live.before.length + live.after.length + dimensions.length;
      if (steps > MOST_STEPS) return;
      const left = {
        before: isNew ? [] : narrow(live.before, depth, value),
        after: narrow(live.after, depth, value),
      };
      explore([...given, value], left);
    }
  };

  const identities = new Map<string, number>();
  explore([], { before: align(before, dimensions, identities), after: align(after, dimensions, identities) });
  return steps > MOST_STEPS ? undefined : [...found.values()];
}

function choicesOf({ values, before, after }: Dimension): { value: Scalar; isNew: boolean }[] {
  // A column that has become all dashes allows anything, and its new values would only repeat every row.
  const isIgnored = after?.values.length === 0;
  return values
    .map((value) => ({ value, isNew: !allows(before, value) }))
    .filter(({ value, isNew }) => allows(after, value) && !(isNew && isIgnored));
}

function align(
  { inputs, rules }: ClassifierDefinition,
  dimensions: readonly Dimension[],
  identities: Map<string, number>,
): Aligned[] {
  const positions = dimensions.map(({ property }) =>
    inputs.findIndex((input) => input.property === property),
  );
  return rules.map((rule) => {
    const when = positions.map((position) => rule.when[position]);
    const text = JSON.stringify([
      when.map((tests) => tests?.map((test) => JSON.stringify(test)).sort()),
      rule.result,
    ]);
    const identity = identities.get(text) ?? identities.size;
    identities.set(text, identity);
    return { rule, identity, when: when.map((tests, at) => tests && valuesPassing(tests, dimensions[at])) };
  });
}

function valuesPassing(tests: NonNullable<Condition>, dimension: Dimension | undefined): Set<Scalar> {
  const values = tests.filter((test) => typeof test !== 'object');
  return new Set(
    values.length === tests.length ? values : dimension?.values.filter((value) => accepts(tests, value)),
  );
}

/** The rules that match a value, up to the first that no later input can stop. */
function narrow(rules: readonly Aligned[], depth: number, value: Scalar): Aligned[] {
  const matching = rules.filter(({ when }) => when[depth]?.has(value) ?? true);
  const certain = matching.findIndex(({ when }) => when.findLastIndex(Boolean) <= depth);
  return certain < 0 ? matching : matching.slice(0, certain + 1);
}

function note(given: readonly Scalar[], live: Live, found: Map<string, Divergence>): void {
  const [before, after] = [live.before[0]?.rule, live.after[0]?.rule];
  const key = JSON.stringify([before?.result, after?.span.line, after?.span.column]);
  if (before?.result !== after?.result && !found.has(key)) found.set(key, { given, before, after });
}
