import fc from 'fast-check';
import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { findJsonRanges } from '../../tools/data/json-ranges.js';
import { locator, readData } from '../../tools/data/read.js';
import { fileSource } from '../../tools/data/source.js';
import { settings } from '../support/random.js';

const bomb = Array.from(
  { length: 12 },
  (_, n) => `k${n}: &k${n} [${Array(9).fill(n ? `*k${n - 1}` : 'x')}]`,
).join('\n');

const REFUSED = [
  ['a.yaml', 'a: 1\nref: #12', '2 value-ambiguous'],
  ['a.yaml', 'title: fix #12 now', '1 value-ambiguous'],
  ['a.yaml', 'commit: 0123456', '1 value-ambiguous'],
  ['a.yaml', 'commit: 1234e56', '1 value-ambiguous'],
  ['a.yaml', 'id: 12345678901234567891', '1 value-ambiguous'],
  ['a.yaml', 'size: .inf', '1 value-ambiguous'],
  ['a.yaml', 'a: "b, c:\u00a0d"\ne: { f:\u00a0g }', '2 syntax-invalid'],
  ['a.yaml', 'docs: *.md', '1 syntax-invalid'],
  ['a.yaml', 'a: 1\n---\nb: 2', '2 syntax-invalid'],
  ['a.yaml', 'a: !secret b', '1 syntax-invalid'],
  ['a.yaml', 'a: 1\nb: 2\na: 3', '3 key-duplicate'],
  ['a.yaml', 'a: &a [*a]', '1 limit-exceeded'],
  ['a.yaml', bomb, '1 limit-exceeded'],
  ['a.yaml', `${'['.repeat(102)}${']'.repeat(102)}`, '1 limit-exceeded'],
  ['a.yaml', `${'['.repeat(20_000)}${']'.repeat(20_000)}`, '1 limit-exceeded'],
  ['a.json', '{\n"a": 1,\n"a": 2\n}', '3 key-duplicate'],
  ['a.json', '{\n"a": 1,\n}', '3 syntax-invalid'],
  ['a.json', '// why\n{}', '1 syntax-invalid'],
  ['a.json', '', '1 syntax-invalid'],
  ['a.json', '[1,\n\u00a02]', '2 syntax-invalid'],
  ['a.json', '[12345678901234567891]', '1 value-ambiguous'],
  ['a.json', '['.repeat(20_000), '1 limit-exceeded'],
];
for (const [file, text, expected] of REFUSED) {
  test(`refuses ${JSON.stringify(text.slice(0, 40))} (${text.length}) in ${file}`, () => {
    assert.equal(
      readData(fileSource(file, text)).findings.map(({ line, code }) => `${line} ${code}`),
      [expected],
    );
  });
}

test('ordinary YAML is read as written', () => {
  const text =
    'base: &base { a: 0.5, b: 1e3 } # note\nother:\n  <<: *base\n  on: no\n  day: 2026-01-31\n  empty: # later\n';
  const other = { a: 0.5, b: 1000, on: 'no', day: '2026-01-31', empty: null };
  assert.equal(readData(fileSource('a.yml', text)).value, { base: { a: 0.5, b: 1000 }, other });
});

test('a path leads to its key, its value, or its nearest parent', () => {
  for (const file of ['a.json', 'a.yaml']) {
    const locate = locator(fileSource(file, '{\n "list": [1,\n  { "name": "x" }]\n}'));
    const places = [
      locate(['list', 1, 'name']),
      locate(['list', 1, 'name'], 'key'),
      locate(['list', 1, 'absent']),
    ];
    assert.equal(
      places.map(({ line, column }) => `${line}:${column}`),
      ['3:13', '3:5', '3:3'],
      file,
    );
  }
});

test('each path of a JSON text is found where a full parse finds it', () => {
  const pathsIn = (value) => [
    [],
    ...Object.entries(value instanceof Object ? value : {}).flatMap(([key, inner]) =>
      pathsIn(inner).map((path) => [Array.isArray(value) ? Number(key) : key, ...path]),
    ),
  ];
  fc.assert(
    fc.property(fc.jsonValue(), fc.constantFrom(0, 2), (value, indent) => {
      const text = ` ${JSON.stringify(value, null, indent)}\n`;
      const [find, tree] = [findJsonRanges(text), parseTree(text)];
      for (const path of pathsIn(JSON.parse(text))) {
        const { offset, length, parent } = findNodeAtLocation(tree, path);
        assert.equal(
          [find(path, 'value'), find([...path, 'no such key'], 'key')],
          Array(2).fill([offset, offset + length]),
        );
        assert.is(find(path, 'key')[0], parent?.type === 'property' ? parent.offset : offset);
      }
    }),
    settings(300),
  );
});

test.run();
