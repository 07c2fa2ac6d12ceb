import { type ClassifierDefinition, RESULT_NOTE, type Rule } from '../../compile/classifier/definition.js';
import { describeTest } from '../../compile/classifier/description.js';
import { pairInTurn } from '../pairing.js';
import { compareColumns } from './cells.js';
import { code, type Difference } from './change.js';

/**
 * The cells of a classifier that are neither inputs nor its result. No answer depends on them, so they break nothing.
 * If the rows decide alike, one that has gone or come is compared with blanks, since nothing else would show its words.
 */
export function compareRemarks(
  before: ClassifierDefinition,
  after: ClassifierDefinition,
  decidesAlike: boolean,
): Difference[] {
  const testsOf = new Map([...testsByRule(before), ...testsByRule(after)]);
  const { gone, kept, fresh } = pairInTurn(before.rules, after.rules, [
    (rule) => [testsOf.get(rule), rule.result, rule.remarks],
    (rule) => [testsOf.get(rule)],
    ({ result, remarks }) => [result, remarks],
    ({ result }) => [result],
  ]);
  const rowOf = (old: Rule | undefined, rule: Rule | undefined) => ({
    at: rule?.span ?? after.place,
    owner: `the row for ${code(testsOf.get(rule ?? old) ?? '')}`,
    before: new Map(Object.entries(old?.remarks ?? {})),
    after: new Map(Object.entries(rule?.remarks ?? {})),
  });
  const lone = [...gone.map((old) => rowOf(old, undefined)), ...fresh.map((rule) => rowOf(undefined, rule))];
  const rows = [...kept.map(([old, rule]) => rowOf(old, rule)), ...(decidesAlike ? lone : [])];
  return compareColumns(sideOf(before, after), sideOf(after, before), rows, '').map((one) => ({
    ...one,
    breaking: false,
  }));
}

/** A column that is an input in the other version is listed as an input that is added or removed. */
function sideOf({ place, rules }: ClassifierDefinition, other: ClassifierDefinition) {
  const properties = new Set(rules.flatMap(({ remarks = {} }) => Object.keys(remarks))).add(RESULT_NOTE);
  for (const { property } of other.inputs) properties.delete(property);
  return { place, properties: [...properties] };
}

function testsByRule({ inputs, rules }: ClassifierDefinition): [Rule | undefined, string][] {
  return rules.map((rule) => {
    const tests = inputs.flatMap(({ property, unit }, index) => {
      const values = rule.when[index]?.map((test) => describeTest(test, unit));
      return values ? `${property}: ${values.sort().join(' or ')}` : [];
    });
    return [rule, tests.sort().join(', ') || 'any input'];
  });
}
