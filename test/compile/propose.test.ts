import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { proposeDeclarations } from '../../tools/compile/propose/propose.js';
import { readDocument } from '../../tools/markdown/read.js';
import { declared } from '../support/samples.js';

/** The kind and the options that `scan` proposes. */
function proposalFor(...rows) {
  const text = declared('', ...rows).replace(/<!--.*-->\n/, '');
  const [{ declaration, obstacles }] = proposeDeclarations(
    readDocument({ file: 'a.md', text }, 'blocks'),
    new Set(),
  );
  const [[kind], ...options] = Object.entries(declaration);
  assert.equal(obstacles, []);
  return [kind, Object.fromEntries(options)];
}

test('thresholds, grids and truth tables are classifiers', () => {
  assert.equal(proposalFor('Seats ; Plan', '1–3 ; solo', '4+ ; team'), ['classifier', {}]);
  assert.equal(proposalFor('Odds \\ Cost ; Low ; High', 'Rare ; skip ; watch'), ['classifier', {}]);
  assert.equal(proposalFor('A ; B ; Mode', '1 ; X ; off', '0 ; 0 ; write', '0 ; 1 ; read'), [
    'classifier',
    {},
  ]);
  assert.equal(proposalFor('Tier ; Score ; Access', 'gold ; ≥ 90 ; full', 'tin ; < 90 ; read'), [
    'classifier',
    { inputs: ['Score'], result: 'Tier' },
  ]);
  assert.equal(proposalFor('Score ; Grade ; Action', '< 5 ; F ; repeat', '5+ ; A ; pass'), [
    'classifier',
    { inputs: ['Score'], result: 'Action' },
  ]);
});

test('a checklist, a list of places and a list of targets are not', () => {
  assert.is(proposalFor('Lines ; Fault', '3-9 ; slow', '20-24 ; dead')[0], 'table');
  assert.is(proposalFor('Call ; Target', 'read ; < 100 ms', 'write ; < 500 ms')[0], 'table');
  assert.is(proposalFor('Done ; Task', '✅ ; build', '✔ too ; ship')[0], 'table');
});

test('columns of marks are typed, unless a cell is neither yes nor no', () => {
  assert.equal(proposalFor('Role \\ Action ; Read ; Purge ; Notes', 'guest ; ✅ ; ❌ ; few'), [
    'table',
    { columns: { '*': 'boolean' } },
  ]);
  assert.equal(proposalFor('Role ; Read ; Sign', 'guest ; yes ; maybe', 'clerk ; yes ; no'), [
    'table',
    { columns: { Read: 'boolean' } },
  ]);
});

test('results that are yes or no are typed', () => {
  assert.equal(proposalFor('Admin ; Owner ; Allowed', 'yes ; - ; ✅', 'no ; yes ; ✅', 'no ; no ; ❌'), [
    'classifier',
    { columns: { Allowed: 'boolean' } },
  ]);
});

test('variables with defaults are a schema', () => {
  assert.equal(proposalFor('Variable ; Default', 'PORT ; 80'), ['schema', {}]);
});

test.run();
