import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parse } from 'yaml';
import { GRAPH_EVENT_TYPE_VALUES } from '../../generated/spec/graph-events.js';
import { GRAPH_ACTION_VALUES, GRAPH_WAIT_VALUES } from '../../generated/spec/graph-scheduling.js';
import { GRAPH_CODES } from '../../tools/engines/graph/codes.js';
import { REPOSITORY, scratch } from '../support/scratch.js';
import { BOT, graphOf, splitOf } from './samples.js';

const casesOf = (topic) =>
  parse(readFileSync(`${REPOSITORY}/fixtures/graph-${topic}.cases.yaml`, 'utf8'), {
    merge: true,
    maxAliasCount: -1,
  }).cases;
const cases = ['structure', 'admission', 'events', 'scheduling'].flatMap(casesOf);
const lacking = (names, used) => names.filter((name) => !used.includes(name));

// A case imports nothing.
const codes = Object.keys(GRAPH_CODES).filter((code) => code !== 'import-inexact');

test('every code and every reason to wait has a case that ends for it alone', () => {
  assert.equal(
    lacking(
      [...codes, ...GRAPH_WAIT_VALUES],
      cases.map(({ expect }) => expect),
    ),
    [],
  );
});

test('every action is proposed in some case, and every type of event is used', () => {
  const proposed = cases.filter(({ graph, expect }) => graph === 'schedule' && !expect);
  assert.equal(
    lacking(
      GRAPH_ACTION_VALUES,
      proposed.map(({ action = 'EXECUTE' }) => action),
    ),
    [],
  );
  const types = cases.flatMap(({ events = [] }) => events.flat()).map(({ type }) => type);
  assert.equal(lacking(GRAPH_EVENT_TYPE_VALUES, types), []);
});

test('a case fails if it ends otherwise, for a second reason, or asks about nothing', () => {
  const stranger = { 'proposal.proposed_by': 'visitor' };
  const wrong = [
    ['fixture-failed', { graph: 'admit', expect: 'authority-missing' }],
    ['fixture-failed', { graph: 'admit', set: stranger }],
    ['fixture-failed', { graph: 'admit', set: stranger, expect: 'authority-missing', says: 'other words' }],
    [
      'fixture-failed',
      {
        graph: 'admit',
        set: { ...stranger, 'proposal.criterion_coverage': [] },
        expect: 'authority-missing',
      },
    ],
    ['fixture-failed', { graph: 'schedule', node: 'shop' }],
    ['fixture-failed', { graph: 'schedule', node: 'shpo', events: [BOT], expect: 'not-offered' }],
    ['fixture-failed', { graph: 'replay', node: 'shop', expect: 'ACCEPTED' }],
    ['fixture-invalid', { graph: 'check', set: { 'given.nodes.shpo.goal': 'x' } }],
    ['fixture-invalid', { graph: 'plan' }],
  ];
  const lines = wrong.map(([, one], index) => `  - ${JSON.stringify({ name: `case ${index}`, ...one })}\n`);
  const defaults = JSON.stringify({ graph: { given: graphOf(), proposal: splitOf() } });
  const file = 'fixtures/a.cases.yaml';
  const folder = scratch({
    'normark.yaml': '',
    'a.md': '# A\n',
    [file]: `defaults: ${defaults}\ncases:\n${lines.join('')}`,
  });
  assert.equal(
    folder.run('check --only fixtures').found,
    wrong.map(([code], index) => `${file}:${index + 3} ${code}`),
  );
});

test.run();
