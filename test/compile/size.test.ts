import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { compiled } from '../support/compile.js';
import { declared } from '../support/samples.js';

const rows = (count, row) => Array.from({ length: count }, (_, n) => row(n));
const chain = (last) => rows(200, (n) => `s${n} ; s${n + 1} ; ${last}`);

/** Each repeats a text some 200 times. */
const REPEATING = {
  'a header': (text) => declared('table: A', `Name ; ${text}`, ...rows(200, (n) => `n${n} ; a`)),
  'a header of a machine': (text) => declared('machine: A', `From ; To ; ${text}`, ...chain('a')),
  'an event': (text) => declared('machine: A', 'From ; To ; Event', ...chain(''), `any ; gone ; ${text}`),
  'an input': (text) => declared('classifier: A', `${text} ; Result`, ...rows(200, (n) => `n${n} ; a`)),
  'a set': (text) =>
    `<!-- normark list: B -->\n- ${text}\n\n${declared('schema: A', 'Field ; Type', ...rows(200, (n) => `f${n} ; B`))}`,
  'an anchor': (text) =>
    `<!-- normark data: A -->\n\`\`\`yaml\n- &a ${text}\n${'- *a\n'.repeat(200)}\`\`\`\n`,
};

for (const [name, page] of Object.entries(REPEATING)) {
  test(`${name} that is too long to repeat is refused`, () => {
    assert.ok(compiled(page('word')).get('A'));
    const { findings, model } = compiled(page('w'.repeat(200_000)));
    assert.equal(findings.filter(({ code }) => code === 'limit-exceeded').length, 1);
    assert.ok(model.broken.has('A'));
  });
}

test('a label that fits is not refused for the row that it stands in', () => {
  assert.ok(compiled(REPEATING['an event']('w'.repeat(120_000))).get('A'));
});

test('the cells that short rows lack count towards the size of a table', () => {
  const header = rows(500, (n) => `c${n}`).join(' ; ');
  assert.equal(compiled(declared('table: A', header, ...rows(500, String))).found, ['2 limit-exceeded']);
});

test.run();
