import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { findOutside, findShared } from '../../tools/engines/graph/core/model/nesting.js';
import { findEscape, findWitness } from '../../tools/engines/scope/compare.js';
import { readScope } from '../../tools/engines/scope/scope.js';
import { settings } from '../support/random.js';

const name = fc.constantFrom(
  'a',
  'a',
  'A',
  'ab',
  'a.ts',
  '*',
  '**',
  '**',
  'a*',
  'a**',
  '[a]',
  '{a,b}',
  '!(a)',
  '*.ts',
  '?b',
  'a?',
  '*b*',
);
const path = fc.array(name, { minLength: 1, maxLength: 3 }).map((names) => names.join('/'));
const entry = fc.oneof({ arbitrary: path, weight: 9 }, fc.constantFrom('db:a', 'db:a/b', 'a/', '.'));
const scope = fc.array(entry, { minLength: 1, maxLength: 2 }).map((allowed) => readScope({ allowed }).scope);

test('scopes that are compared by spelling contain and overlap each other as their patterns do', () => {
  const property = fc.property(scope, scope, (inner, outer) => {
    assert.is(findOutside(inner, outer), findEscape(inner, outer));
    for (const one of inner.zones)
      for (const other of outer.zones)
        assert.is(findShared(one, other) === undefined, findWitness(one, other) === undefined);
  });
  fc.assert(property, settings(1000));
});

test.run();
