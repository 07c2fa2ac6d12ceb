import type { Context } from '../kind.js';
import { type Analysis, describeSample, matches } from './analysis.js';
import type { Condition, Input, Rule } from './definition.js';
import { accepts, domainOf, OTHER, type Sample } from './partition.js';

export function reportAnalysis(
  inputs: readonly Input[],
  rules: readonly Rule[],
  analysis: Analysis | undefined,
  context: Context,
): void {
  if (!analysis) {
    const message = `${context.name} has too many combinations to search for gaps and dead rows`;
    context.report('rule-unchecked', context.place, message, 'split it into smaller classifiers.');
    return;
  }
  if (analysis.gap) reportGap(inputs, analysis.gap, context);
  for (const rule of rules.filter((one) => !analysis.winners.has(one)))
    reportShadowed(inputs, rules, rule, context);
  reportOverlaps(
    inputs,
    rules.filter((one) => analysis.winners.has(one)),
    context,
  );
}

function reportGap(inputs: readonly Input[], gap: Sample, context: Context): void {
  const counted = inputs.find(
    ({ scale, values }, index) => scale && !Number.isInteger(gap[index]) && values.every(Number.isInteger),
  );
  const help = counted
    ? `add a row for it or, if the input is a whole number, set \`columns: { ${counted.property}: integer }\`.`
    : 'add a row for it, or end with a row of dashes.';
  context.report(
    'rule-gap',
    context.place,
    `no row of ${context.name} matches ${describeSample(inputs, gap)}`,
    help,
  );
}

/** An input that all of the rules match, where they have one. */
function sampleFor(inputs: readonly Input[], ...rules: readonly Rule[]): Sample {
  return inputs.map(
    (input, index) =>
      domainOf(input).find((value) => rules.every(({ when }) => accepts(when[index], value))) ?? OTHER,
  );
}

function reportShadowed(
  inputs: readonly Input[],
  rules: readonly Rule[],
  rule: Rule,
  context: Context,
): void {
  const sample = sampleFor(inputs, rule);
  if (!matches(rule, sample)) {
    const help = 'correct its range, or give the column the type `number`.';
    context.report('rule-shadowed', rule.span, 'this row can never win: no whole number matches it', help);
    return;
  }
  const winner = rules.find((earlier) => matches(earlier, sample));
  context.report(
    'rule-shadowed',
    rule.span,
    `this row can never win: ${describeSample(inputs, sample)}, for one, matches line ${winner?.span.line} first`,
    'the first matching row wins: move this one up, or remove it.',
    winner && { related: [{ at: winner.span, message: 'this row matches first' }] },
  );
}

/**
 * `< 5` above `< 10` is a ladder, and meant. `1–5` above `5–10` is a slip: each range has numbers that the other
 * lacks, and nothing else tells the two rows apart.
 */
function reportOverlaps(inputs: readonly Input[], rules: readonly Rule[], context: Context): void {
  const reported = new Set<Condition>();
  for (const [at, input] of inputs.entries()) {
    if (!input.scale) continue;
    const domain = domainOf(input);
    const earlierAlike = new Map<string, { rule: Rule; taken: ReadonlySet<unknown> }[]>();
    for (const rule of rules) {
      const key = JSON.stringify(rule.when.with(at, undefined));
      const earlier = earlierAlike.get(key) ?? [];
      const taken = new Set(domain.filter((value) => accepts(rule.when[at], value)));
      const rival = earlier.find(
        (other) => other.rule.result !== rule.result && cross(other.taken, taken),
      )?.rule;
      earlierAlike.set(key, [...earlier, { rule, taken }]);
      if (!rival || reported.has(rule.when[at])) continue;
      reported.add(rule.when[at]);
      context.report(
        'rule-overlap',
        rule.span,
        `${describeSample(inputs, sampleFor(inputs, rival, rule))} matches both this row and line ${rival.span.line}`,
        'the first matching row wins: end one range before the other starts, as in `1 to < 5` and `5–10`.',
        { related: [{ at: rival.span, message: 'this row matches first' }] },
      );
    }
  }
}

function cross(one: ReadonlySet<unknown>, other: ReadonlySet<unknown>): boolean {
  const shared = [...one].filter((value) => other.has(value)).length;
  return shared > 0 && shared < one.size && shared < other.size;
}
