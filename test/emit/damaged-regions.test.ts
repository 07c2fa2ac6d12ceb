import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { generate } from '../../tools/index.js';
import { settings } from '../support/random.js';
import { region, TICKETS } from '../support/samples.js';
import { brief, scratch } from '../support/scratch.js';

const SOURCES = {
  'normark.yaml': 'generated: false',
  'tickets.md': TICKETS,
  'a.txt': 'one\n\ntwo\n',
  plain: 'no language\n',
  'example.txt': `${region('a.txt')}\n\`\`\`\n`,
};
const KINDS = ['a.txt', 'plain', 'example.txt', 'Ticket', 'Ticket, as: matrix', 'TicketState, as: list'];
const PROSE = ['Mine #.', '## Mine #', '- Mine #', '```sh\nMine #\n```', '| Mine # |\n|---|', '> Mine #'];
const run = (folder) => generate({ cwd: folder.root, cache: false });

async function filled(page) {
  const folder = scratch({ ...SOURCES, 'a.md': page });
  assert.equal(brief((await run(folder)).diagnostics), []);
  return folder;
}

/** Each takes the lines, and two positions among them in order. */
const DAMAGE = {
  delete: (lines, at) => lines.toSpliced(at, 1),
  double: (lines, at) => lines.toSpliced(at, 0, lines[at]),
  swap: (lines, at) => lines.toSpliced(at, 2, ...lines.slice(at, at + 2).reverse()),
  truncate: (lines, at, end) => lines.with(at, lines[at].slice(0, end % 12)),
  indent: (lines, at) => lines.with(at, `    ${lines[at]}`),
  cut: (lines, at, end) => lines.toSpliced(at, end - at),
  copy: (lines, at, end) => lines.toSpliced(at, 0, ...lines.slice(at, end)),
  loseMarker: (lines, at) => withoutNext(lines, at, /normark/),
  loseFence: (lines, at) => withoutNext(lines, at, /```/),
  loseBothMarkers: (lines, at) => withoutNext(withoutNext(lines, at, /\/normark/), at, /region/),
  loseBothFences: (lines, at) => withoutNext(withoutNext(lines, at, /```/), at, /```/),
  moveMarker(lines, at, end) {
    const marker = lines.slice(at).find((line) => /normark/.test(line)) ?? '';
    return withoutNext(lines, at, /normark/).toSpliced(end, 0, marker);
  },
  conflict(lines, at, end) {
    const ours = lines.slice(at, end);
    return lines.toSpliced(
      at,
      end - at,
      '<<<<<<< HEAD',
      ...ours,
      '=======',
      ...ours.slice(1),
      '>>>>>>> other',
    );
  },
};

function withoutNext(lines, from, pattern) {
  const found = lines.findIndex((line, index) => index >= from && pattern.test(line));
  return found < 0 ? lines : lines.toSpliced(found, 1);
}

test('after damage to a page, generate refuses or keeps all that a person wrote', async () => {
  const section = fc.tuple(fc.constantFrom(...KINDS), fc.constantFrom(...PROSE));
  const position = fc.noBias(fc.nat(999));
  const damage = fc.tuple(fc.constantFrom(...Object.keys(DAMAGE)), position, position);
  const outcomes = new Set();
  const property = fc.asyncProperty(
    fc.array(section, { minLength: 2, maxLength: 4 }),
    fc.constantFrom('', '', '> '),
    fc.array(damage, { minLength: 6, maxLength: 6 }),
    async (sections, margin, damages) => {
      const parts = sections.map(
        ([kind, prose], n) => `${region(kind)}\n${prose.replace(/#(?=[^# ]| \||$)/, n)}\n`,
      );
      const folder = await filled(`Mine 9.\n\n${parts.join('\n')}`.replace(/^/gm, margin));
      const lines = folder.read('a.md').split('\n');
      folder.write('a.txt', 'changed\n');
      for (const [name, ...positions] of damages) {
        const [at, end] = positions.map((one) => one % lines.length).sort((left, right) => left - right);
        const damaged = DAMAGE[name](lines, at, end).join('\n');
        folder.write('a.md', damaged);
        const { ok } = await run(folder);
        outcomes.add(ok);
        if (ok) assert.equal(folder.read('a.md').match(/Mine \d/g), damaged.match(/Mine \d/g), damaged);
        else assert.is(folder.read('a.md'), damaged);
      }
    },
  );
  await fc.assert(property, settings(80));
  assert.is(outcomes.size, 2);
});

test('the finding names the first line at stake', async () => {
  const folder = await filled(`${region('TicketState, as: list')}\nMine.\n`);
  folder.edit('a.md', '<!-- /normark -->\n\nMine.\n', 'Mine.\n<!-- /normark -->\n');
  const { diagnostics } = await run(folder);
  assert.equal(brief(diagnostics), ['a.md:1 region-unclosed']);
  assert.match(diagnostics[0].message, 'line 7, `Mine.`');
});

test('text that no blank line parts from the block, or that is no placeholder, is kept', async () => {
  const folder = await filled(region('Ticket, as: matrix'));
  const [opening, , ...rest] = folder.read('a.md').split('\n');
  const table = rest.filter((line) => line.startsWith('|')).join('\n');
  const page = (content) => `${opening}\n${content}\n<!-- /normark -->\n`;
  const mine = ['## Mine | too', '> Mine: `a | b`', '[mine]: https://example.com/a|b'];
  for (const content of [
    ...[...mine, 'Mine: `a | b`.', '- Mine | too'].map((line) => `${table}\n${line}`),
    ...[...mine, 'Mine\n====', 'Mine:\n- one\n- two', 'Mine.\n## More'],
  ]) {
    folder.write('a.md', page(content));
    assert.equal(brief((await run(folder)).diagnostics), ['a.md:1 region-unclosed'], content);
    assert.is(folder.read('a.md'), page(content));
  }
  for (const content of ['To be\ngenerated.', '<!-- filled in later -->', 'A | B\n--- | ---\n1 | 2']) {
    folder.write('a.md', page(content));
    assert.equal((await run(folder)).written, ['a.md'], content);
  }
});

test('damage that stays within the block is mended', async () => {
  const folder = await filled(KINDS.map(region).join('\n'));
  const page = folder.read('a.md');
  const conflict = (line) => `<<<<<<< HEAD\n${line}\n||||||| base\n=======\n${line} too\n>>>>>>> other`;
  for (const line of ['two', '  [*] --> new', /^\| `new`.*/m.exec(page)[0], /^- `new`.*/m.exec(page)[0]]) {
    for (const damaged of [conflict(line), `${line} edited`, `${line}\n\n${line}`]) {
      folder.edit('a.md', line, damaged);
      assert.equal([(await run(folder)).written, folder.read('a.md')], [['a.md'], page], damaged);
    }
  }
});

test('a shown file may change its examples of markers', async () => {
  const folder = await filled(region('example.txt'));
  for (const example of [region('Other') + region('More'), 'None.\n']) {
    folder.write('example.txt', example);
    assert.equal((await run(folder)).written, ['a.md']);
  }
});

test.run();
