import fc from 'fast-check';
import picomatch from 'picomatch';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  findEscape,
  findOverlap,
  findWitness,
  isEmptyScope,
  placePath,
} from '../../tools/engines/scope/compare.js';
import { readScope, vagueEntries } from '../../tools/engines/scope/scope.js';
import { ZoneIndex } from '../../tools/engines/scope/zone-index.js';
import { settings } from '../support/random.js';

/** `a b - c` allows `a` and `b`, and forbids `c`. */
function scope(text) {
  const [allowed, forbidden] = text.split(' - ').map((list) => list.split(' '));
  const read = readScope({ allowed, forbidden });
  assert.equal(read.faults, []);
  return read.scope;
}

for (const [left, right, witness] of [
  ['src/**/*.ts', 'src/api/**', 'src/api/.ts'],
  ['docs/*.md', 'docs/*.txt'],
  ['docs', 'docs/a.md', 'docs/a.md'],
  ['docs', 'docs2/a.md'],
  ['docs', '**/*.md', 'docs/.md'],
  ['docs/', 'docs', 'docs/x'],
  ['a.md', '**/*.ts'],
  ['v1.x', 'v1.x/*.ts', 'v1.x/x.ts'],
  ['v1.2', '**/a.ts', 'v1.2/a.ts'],
  ['.github', '**/a.yml', '.github/a.yml'],
  ['./a//b.ts', 'a\\b.ts', 'a/b.ts'],
  ['README.md', 'readme.MD', 'README.md'],
  ['app/[id]/**', 'app/?id?/a.ts', 'app/[id]/a.ts'],
  ['app/[id]', 'app/[id]/a.ts', 'app/[id]/a.ts'],
  ['[a-c].ts', '[d-f].ts'],
  ['[!a].ts', '?.ts', 'x.ts'],
  ['{a,b/{c,d}}/**', 'b/d/e.ts', 'b/d/e.ts'],
  ['github:labels', 'GitHub:Labels', 'github:labels'],
  ['github:labels', '**'],
  ['github:labels - github:labels', 'github:labels'],
  ['src/** - src/api', 'src/api/a.ts'],
  ['src/** - src/API/**', 'src/api/**'],
  ['src - src/**/*.ts', 'src/a/b.ts src/c.md', 'src/c.md'],
  ['src/@(a|b)/**', 'src/c/d.ts', 'src/c/d.ts'],
  ['src/@(a|b)/**', 'docs/**'],
  ['src/** - src/!(a)', 'src/b', 'src/b'],
  ['.', 'a.ts', 'a.ts'],
  ['caf\u00e9/**', 'cafe\u0301/a.ts', 'caf\u00e9/a.ts'],
]) {
  test(`${left} ${witness ? 'meets' : 'misses'} ${right}`, () => {
    assert.is(findOverlap(scope(left), scope(right))?.witness, witness);
    assert.is(findOverlap(scope(right), scope(left)) === undefined, witness === undefined);
  });
}

for (const [inner, outer, escaped] of [
  ['src/a/**', 'src', undefined],
  ['src', 'src/**', undefined],
  ['src/*', 'src/[a-m]* src/[!a-m]*', undefined],
  ['src/**', 'src/*', 'src/x/x'],
  ['src/**', 'src/** - src/key.pem', 'src/key.pem'],
  ['src/** - src/*.pem', 'src/** - src/key.pem', undefined],
  ['SRC/a.ts', 'src/**', 'SRC/a.ts'],
  ['github:labels', '**', 'github:labels'],
  ['src/a.ts', 'src/@(a|b).ts', 'src/a.ts'],
]) {
  test(`${inner} is ${escaped ? 'not ' : ''}inside ${outer}`, () => {
    assert.is(findEscape(scope(inner), scope(outer)), escaped);
  });
}

test('an entry that leaves the repository, or is not one entry, is a fault', () => {
  const allowed = [
    '/etc',
    'a/../../b',
    '{a,..}/b',
    'C:\\a',
    '~/a',
    ' ',
    'a.ts, b.ts',
    'a/b.ts,c/d.ts',
    '"a"',
    'github:*',
  ];
  assert.equal(
    readScope({ allowed }).faults.map(({ index }) => allowed[index]),
    allowed,
  );
});

test('unsupported syntax is named, and a search that is too large counts as overlap', () => {
  assert.equal(vagueEntries(scope('a**b x/{1..3} !a fine/** - +(a)')), ['a**b', 'x/{1..3}', '!a', '+(a)']);
  const wide = `*a${'?'.repeat(24)}`;
  assert.ok(findOverlap(scope(`${wide} - ${wide}*`), scope('*')));
  assert.equal([isEmptyScope(scope('a/b - a/**')), isEmptyScope(scope('a - a/b'))], [true, false]);
});

const name = fc.oneof(
  fc.constant('**'),
  fc
    .array(fc.constantFrom('a', 'b', '*', '?', '[a-b]', '{a,bb}'), { minLength: 1, maxLength: 2 })
    .map((parts) => parts.join('').replace('**', '*')),
);
const glob = fc
  .array(name, { minLength: 1, maxLength: 3 })
  .map((names) => names.join('/'))
  .filter((text) => /[*?]/.test(text));
const NAMES = ['a', 'b', 'x', 'aa', 'ab', 'ba', 'bb'];
const PATHS = [1, 2, 3]
  .flatMap((depth) =>
    Array.from({ length: depth }).reduce(
      (paths) => paths.flatMap((path) => NAMES.map((one) => `${path}/${one}`)),
      [''],
    ),
  )
  .map((path) => path.slice(1));

/** To picomatch, `a/**` also matches `a`, and it takes brackets literally only when asked. */
function matcher(pattern) {
  const [first, ...rest] = pattern.replace(/\*\*$/, '**/*').split('[a-b]');
  const readings = rest.reduce(
    (all, part) => all.flatMap((start) => [`${start}[a-b]${part}`, `${start}\\[a-b\\]${part}`]),
    [first],
  );
  return picomatch(readings, { dot: true });
}

test('overlap, containment and placement agree with picomatch', () => {
  const property = fc.property(glob, glob, glob, (left, hole, right) => {
    const [inLeft, inHole, inRight] = [left, hole, right].map(matcher);
    const [one, other] = [scope(`${left} - ${hole}`), scope(right)];
    const holds = (path) => inLeft(path) && !inHole(path);
    const witness = findOverlap(one, other)?.witness;
    if (witness === undefined) assert.not.ok(PATHS.some((path) => holds(path) && inRight(path)));
    else assert.ok(holds(witness) && inRight(witness), witness);
    const escaped = findEscape(one, other);
    if (escaped === undefined) assert.ok(PATHS.filter(holds).every((path) => inRight(path)));
    else assert.ok(holds(escaped) && !inRight(escaped), escaped);
    const sample = PATHS.slice(0, 80);
    assert.equal(
      sample.filter((path) => placePath(one, path).kind === 'inside'),
      sample.filter(holds),
    );
    const index = new ZoneIndex();
    for (const zone of other.zones) index.add(zone, right);
    if (witness !== undefined) assert.ok(one.zones.some((zone) => index.near(zone).length > 0));
  });
  fc.assert(property, settings(400));
});

test('a crowded index finds every zone that may meet one, also after removals', () => {
  const name = fc
    .stringMatching(/^(?:[abA]{1,3}|[ab]{0,2}[*?][ab]{0,2}|\[ab\]a|\*\*)$/)
    .filter((one) => !/\w\*\*|\*\*\w/.test(one));
  const entry = fc.array(name, { minLength: 1, maxLength: 3 }).map((names) => `src/${names.join('/')}`);
  const property = fc.property(
    fc.noShrink(fc.noBias(fc.array(entry, { minLength: 200, maxLength: 200 }))),
    (entries) => {
      const zones = entries.map((one) => scope(one).zones[0]);
      const [index, held] = [new ZoneIndex(), new Set()];
      for (const [position, zone] of zones.entries()) {
        const found = new Set(index.near(zone).flatMap(({ values }) => values));
        const isWrong = (other, at) =>
          found.has(at) ? !held.has(at) : held.has(at) && findWitness(zone, other);
        assert.equal(zones.filter(isWrong), [], entries[position]);
        index.add(zone, position);
        held.add(position);
        if (position % 4 === 3 && held.delete(position >> 1))
          index.remove(zones[position >> 1], position >> 1);
      }
    },
  );
  fc.assert(property, settings(4));
});

test.run();
