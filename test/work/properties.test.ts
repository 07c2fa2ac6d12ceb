import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { findOverlap } from '../../tools/engines/scope/compare.js';
import { decide } from '../../tools/engines/work/core/acts/decide.js';
import { briefOf } from '../../tools/engines/work/core/explain/brief.js';
import { lint } from '../../tools/engines/work/core/explain/lint.js';
import { whyOf } from '../../tools/engines/work/core/explain/why.js';
import { readExport } from '../../tools/engines/work/core/export/export.js';
import { planOf } from '../../tools/engines/work/core/plan/plan.js';
import { planningOf } from '../../tools/engines/work/core/plan/planning.js';
import { builtInRules } from '../../tools/engines/work/core/rules/built-in.js';
import { settings } from '../support/random.js';
import { CLOSED, entriesOf, issue, lock, NOW, needs, scope } from './samples.js';

const ENTRIES = [
  'a',
  'a/**/*.ts',
  'a/b',
  'a/b/c.ts',
  'b/*.md',
  'b/*.ts',
  'c',
  'd',
  'e',
  '*/b/**',
  'package.json',
  'github:labels',
];
const KINDS = ['blocking', 'blocking', 'sequencing', 'informational', 'supersession', 'owner-decision'];
const rarely = (arbitrary, otherwise) =>
  fc.oneof({ arbitrary, weight: 1 }, { arbitrary: fc.constant(otherwise), weight: 6 });
const target = fc.integer({ min: 1, max: 10 });

const draft = fc.record({
  allowed_files_or_domains: fc.uniqueArray(fc.constantFrom(...ENTRIES), { minLength: 1, maxLength: 2 }),
  forbidden_zones: fc.constantFrom(['.github', 'generated'], ['.github', 'generated', 'a/b']),
  dependencies: fc.array(fc.record({ kind: fc.constantFrom(...KINDS), ref: target }), { maxLength: 1 }),
  parent_issue: rarely(target, null),
  priority: rarely(target, null),
  risk_class: rarely(fc.constant('high-risk'), 'governance'),
  isHeld: rarely(fc.constant(true), false),
  isClosed: rarely(fc.constant(true), false),
});
const backlogs = fc
  .array(draft, { minLength: 6, maxLength: 12 })
  .map((drafts) =>
    drafts.map(({ isHeld, isClosed, ...fields }, index) =>
      issue(index + 1, { ...fields, ...(isHeld && lock(index + 1)) }, isClosed ? CLOSED : {}),
    ),
  );

function planned(issues, receipts = []) {
  const inputs = { rules: builtInRules(), people: { owners: [] }, now: Date.parse(NOW), receipts };
  return planningOf({ ...inputs, source: readExport('issues.json', issues).value });
}

const claim = (planning, item) =>
  decide(
    planning,
    item,
    { action: 'claim' },
    { actor: 'agent', evidence: [], checkout: { branch: 'a', commit: 'b' } },
  );

test('the order of an export never changes a plan or its findings', () => {
  const shuffled = backlogs.chain((issues) =>
    fc.tuple(fc.constant(issues), fc.shuffledSubarray(issues, { minLength: issues.length })),
  );
  const answer = (issues) => JSON.stringify([planOf(planned(issues)), lint(planned(issues))]);
  fc.assert(
    fc.property(shuffled, ([one, other]) => answer(one) === answer(other)),
    settings(150),
  );
});

function assertApart(ids, others, planning) {
  const scopeOf = (id) => planning.items.get(id).payload.scope;
  const pairs = ids.flatMap((id) =>
    [...ids, ...others].filter((other) => other !== id).map((other) => [id, other]),
  );
  assert.equal(
    pairs.filter(([one, other]) => findOverlap(scopeOf(one), scopeOf(other))),
    [],
  );
  return pairs.length;
}

test('no two items of a wave overlap, and each follows what it waits for', () => {
  let pairs = 0;
  fc.assert(
    fc.property(backlogs, (issues) => {
      const planning = planned(issues);
      const { waves, active } = planOf(planning);
      const held = active.map(({ id }) => id);
      for (const [index, wave] of waves.entries()) {
        pairs += assertApart(wave, index === 0 ? held : [], planning);
        const awaited = wave.flatMap((id) => planning.relations.targetsOf.get(id));
        assert.ok(awaited.every(({ id }) => (planning.waveOf.get(id) ?? 1) <= index));
      }
    }),
    settings(200),
  );
  assert.ok(pairs > 200);
});

test('every issue is in one list, and plan, why, brief and claim agree on what is ready', () => {
  fc.assert(
    fc.property(backlogs, (issues) => {
      const planning = planned(issues);
      const entries = entriesOf(planOf(planning));
      assert.equal(
        entries.map(({ id }) => id),
        issues.map(({ number }) => `#${number}`),
      );
      for (const { id, claimable, list } of entries) {
        const item = planning.items.get(id);
        const [why, brief] = [whyOf(item, planning), briefOf(item, item.payload, planning)];
        const isTaken = claim(planning, item).receipt !== undefined;
        assert.equal(
          [why.claimable, brief.claimable, isTaken, why.lane, brief.lane],
          [claimable, claimable, claimable, list, list],
        );
        if (list === 'parallel') assert.ok(claimable);
      }
    }),
    settings(100),
  );
});

test('claiming all that can be claimed never holds one path twice', () => {
  fc.assert(
    fc.property(backlogs, (issues) => {
      const receipts = [];
      for (const { number } of issues.toReversed()) {
        const planning = planned(issues, receipts);
        const { receipt } = claim(planning, planning.items.get(`#${number}`));
        if (!receipt) continue;
        const held = [...planning.assessments.values()].filter(({ item }) => item.claims.length > 0);
        assertApart(
          [`#${number}`],
          held.map(({ item }) => item.id),
          planning,
        );
        receipts.push({ file: receipt.id, text: JSON.stringify(receipt) });
      }
    }),
    settings(60),
  );
});

test('output stays linear when every item shares one scope, and a deep chain needs no deep stack', () => {
  const sizeOf = (length) =>
    JSON.stringify(planOf(planned(Array.from({ length }, (_, index) => issue(index + 1, scope('src/**'))))))
      .length;
  assert.ok(sizeOf(1000) < 11 * sizeOf(100));
  const chain = Array.from({ length: 10_000 }, (_, index) =>
    issue(index + 1, index < 9999 ? needs(index + 2) : {}),
  );
  assert.is(planOf(planned(chain)).criticalPath.length, 10_000);
});

test.run();
