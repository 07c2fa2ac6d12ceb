import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { describeCycle, findDeadlocks } from '../../tools/engines/waits/deadlocks.js';
import { hierarchyOf } from '../../tools/engines/waits/hierarchy.js';

/** `a<b`: a is a child of b. `a>b`: a waits for b. `a~b`: a waits for b, and its children do not. */
function cycles(text) {
  const links = text.split(' ');
  const ids = [...new Set(text.match(/\w/g))].sort();
  const hierarchy = hierarchyOf(ids, (id) => links.find((link) => link.startsWith(`${id}<`))?.[2]);
  const waits = links
    .filter((link) => link[1] !== '<')
    .map(([waiter, sign, target]) => ({ waiter, target, isInherited: sign === '>' }));
  return findDeadlocks(ids, hierarchy, waits).map(({ path }) => path.join(''));
}

for (const [links, expected] of [
  ['a>b b>c', []],
  ['a>a', ['aa']],
  ['a~a', ['aa']],
  ['a>b b>a c>a d>e e~d', ['aba', 'ded']],
  ['b<a a>b', []],
  ['b<a c<b a>c', []],
  ['b<a b>a', ['aba']],
  ['a<b b<a', ['aba']],
  ['a<a', ['aa']],
  ['b<a a>c c>b', ['acba']],
  ['b<a a~c c>b', []],
  ['b<a d<c b>c d>a', ['abcda']],
]) {
  test(`${links}: ${expected.join(' and ') || 'no deadlock'}`, () => assert.equal(cycles(links), expected));
}

test('a circle of 30,000 is one deadlock with a short description', () => {
  const ids = Array.from({ length: 30_000 }, (_, index) => String(index));
  const waits = ids.map((waiter, index) => ({ waiter, target: ids[(index + 1) % ids.length] }));
  const found = findDeadlocks(
    ids,
    hierarchyOf(ids, () => undefined),
    waits,
  );
  assert.equal(
    found.map(({ members }) => members.length),
    [30_000],
  );
  assert.is(describeCycle(found[0].path), '0 → 1 → 2 → 3 → 4 → 5 → 6 → 7 → (29991 more) → 29999 → 0');
});

test.run();
