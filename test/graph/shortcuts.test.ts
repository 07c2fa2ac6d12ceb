// Each quick way to an answer must agree with the general one that it spares.
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { readData } from '../../tools/data/read.js';
import { fileSource } from '../../tools/data/source.js';
import { findOutside, findShared } from '../../tools/graph/model/nesting.js';
import { parseQuickly } from '../../tools/graph/read/quick-json.js';
import { findEscape, findWitness } from '../../tools/scope/compare.js';
import { readScope } from '../../tools/scope/scope.js';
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
  fc.assert(property, settings(500));
});

const nested = (levels) => `${'{"a":'.repeat(levels)}1${'}'.repeat(levels)}`;
const quoted = fc.constantFrom('"a"', '"\\u0061"', '"b"', '"\\":"', '":"', '"\\\\"', '"__proto__"');
const number = fc.constantFrom('1', '-0', '1e999', '9007199254740993', '-9007199254740993');
const { mapping } = fc.letrec((tie) => ({
  value: fc.oneof({ maxDepth: 2 }, quoted, number, tie('mapping'), tie('list')),
  list: fc.array(tie('value'), { maxLength: 2 }).map((items) => `[${items}]`),
  mapping: fc
    .array(fc.tuple(quoted, fc.constantFrom(':', ' : ', '\n:'), tie('value')), { maxLength: 3 })
    .map((pairs) => `{${pairs.map((pair) => pair.join(''))}}`),
}));

test('JSON is read quickly only if the full reader finds no fault in it', () => {
  const property = fc.property(mapping, (text) => {
    const value = parseQuickly(text);
    if (value !== undefined) assert.equal(readData(fileSource('a.json', text)), { value });
  });
  fc.assert(property, { ...settings(1000), examples: [[nested(100)], [nested(101)], [nested(50_000)]] });
  assert.equal(parseQuickly('{ "seq": 1, "actions": ["A"] }\r'), { seq: 1, actions: ['A'] });
});

test.run();
