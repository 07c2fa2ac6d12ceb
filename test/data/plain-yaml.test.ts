import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { readPlainYaml } from '../../tools/data/plain-yaml.js';
import { readAnyYaml } from '../../tools/data/yaml.js';
import { settings } from '../support/random.js';

test('everyday YAML is read without the library', () => {
  const text = `# A note
objective: Don't retry on http://a/b#c, it's 1:1  # why
parent: null
needs:
- { kind: blocking, ref: "#3" }
- kind: 'it''s'
  ref: 4

scope:
  allowed:
    - src/**/*.ts
    - .github/
  forbidden: [a b, "c, d", true]
gates: []
`;
  assert.equal(readPlainYaml(text), {
    objective: "Don't retry on http://a/b#c, it's 1:1",
    parent: null,
    needs: [
      { kind: 'blocking', ref: '#3' },
      { kind: "it's", ref: 4 },
    ],
    scope: { allowed: ['src/**/*.ts', '.github/'], forbidden: ['a b', 'c, d', true] },
    gates: [],
  });
});

const PIECES = [
  ...[...'a b:#,[]{}"\'\\-.*&!|>?~%@`=<+_/é\t\u00a0\u2003\u0085\ufeff😀'],
  ...[
    '0',
    '1',
    '07',
    '0x1',
    '1e3',
    '.5',
    '.inf',
    '.NaN',
    '12345678901234567891',
    'null',
    'Null',
    'TRUE',
    'false',
  ],
  ...[': ', ', ', ' #', ' # ', ' #1', '- ', '...', '---', '<<', 'k: ', '"a"', "'a'", '__proto__', 'toString'],
];
const noise = fc.array(fc.constantFrom(...PIECES), { maxLength: 4 }).map((pieces) => pieces.join(''));
const word = fc.constantFrom('a', 'b', 'c', 'd');
const scalar = fc.oneof(
  word,
  noise,
  fc.tuple(word, noise).map((parts) => parts.join('')),
);
const entry = (value) => fc.tuple(fc.oneof(word, word, word, scalar), value).map((parts) => parts.join(': '));
const inline = fc.oneof(
  scalar,
  fc.tuple(fc.array(scalar, { maxLength: 2 }), noise).map(([items, rest]) => `[${items}]${rest}`),
  fc.array(scalar, { maxLength: 2 }).map((items) => `[${items}]`),
  fc.array(entry(scalar), { maxLength: 2 }).map((entries) => `{${entries}}`),
);

function agrees(text) {
  const value = readPlainYaml(text);
  // With indents, a source counts as part of a document, where more comments are suspect.
  if (value !== undefined)
    assert.equal(readAnyYaml({ file: 'a', format: 'yaml', text, line: 1, indents: [0] }), { value });
}

test('a line that it reads, the library reads alike and without a finding', () => {
  fc.assert(
    fc.property(
      fc.oneof(
        entry(inline),
        inline.map((text) => `- ${text}`),
      ),
      agrees,
    ),
    settings(3000),
  );
});

test('so too for lines at any depth', () => {
  const content = fc.oneof(
    entry(word),
    entry(fc.constant('')),
    entry(fc.constant('[a]')),
    fc.constantFrom('a', '', '#1', '# a'),
  );
  const line = fc.tuple(
    fc.constantFrom('', '', '  ', '  ', ' ', '    '),
    fc.constantFrom('', '', '- ', '-  '),
    content,
  );
  const lines = fc.array(
    line.map((parts) => parts.join('')),
    { minLength: 2, maxLength: 5 },
  );
  fc.assert(
    fc.property(lines, (all) => agrees(all.join('\n'))),
    settings(3000),
  );
});

test.run();
