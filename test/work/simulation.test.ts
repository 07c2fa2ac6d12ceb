import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { builtInRules } from '../../tools/engines/work/core/rules/built-in.js';
import { settings } from '../support/random.js';
import { Week } from './simulation.js';

const { seed, numRuns } = settings(8);
const RULES = builtInRules();

function simulate(rules, weeks) {
  const tally = {};
  for (let week = seed; week < seed + weeks; week += 1)
    try {
      new Week(week, rules, tally).run();
    } catch (error) {
      error.message += ` (SEED=${week})`;
      throw error;
    }
  return tally;
}

test('through weeks of lost comments, crashes, closings and reopenings, every promise holds', () => {
  const tally = simulate(RULES, numRuns);
  const events = [
    ...[
      'claim',
      'renew',
      'release',
      'recover',
      'approve',
      'needs-input',
      'blocked',
      'done',
      'failed',
      'cancelled',
    ],
    ...['lost comment', 'crash', 'closing', 'reopening', 'overlap', 'waiver', 'handover'],
  ];
  assert.equal(
    events.filter((event) => !tally[event]),
    [],
  );
});

const FAULTS = {
  'shared surfaces are forgotten': [{ sharedSurfaces: [] }, /claimed beside|overlap unreported/],
  'a blocker has no effect': [{ effects: new Map([['blocking', 'none']]) }, /before its blocker is complete/],
  'a question ends with its claim': [
    { waits: new Map([...RULES.waits].map(([state, wait]) => [state, { ...wait, kind: 'review' }])) },
    /without its answer/,
  ],
};
for (const [name, [changes, complaint]] of Object.entries(FAULTS))
  test(`the simulation fails if ${name}`, () => {
    assert.throws(() => simulate({ ...RULES, ...changes }, 50), complaint);
  });

test.run();
