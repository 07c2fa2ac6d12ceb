import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { findOccurrences } from '../../tools/project/runs/occurrences.js';
import { runInProject } from '../../tools/project/runs/run.js';
import { declared, region } from '../support/samples.js';
import { scratch } from '../support/scratch.js';

const FILES = {
  'package.json': JSON.stringify({
    normark: {
      docs: ['a.md'],
      fixtures: ['a.cases.yaml'],
      define: [{ machine: 'M', doc: 'a.md', heading: 'Moves', states: 'S', initial: 'open' }],
      validate: [{ files: ['data.json'], schema: 'F' }],
    },
  }),
  'a.md': [
    declared('table: S', 'Name', 'open', 'paid'),
    declared('schema: F', 'Field ; Type', 'state ; S', 'note ; string'),
    declared('classifier: C, columns: { In: M, Out: S }', 'In ; Out', 'open ; paid', '- ; open'),
    '# Moves\n\n| From | To |\n|-|-|\n| open | paid |\n',
  ].join('\n'),
  'a.cases.yaml': [
    '\ufeffdefaults: { machine: { path: [open] } }',
    'cases:',
    '  - { name: 😀 open, machine: M, path: ["open", paid] }',
    '  - { name: b, machine: M }',
    "  - { name: c, schema: F, value: { state: 'paid', note: open } }",
    '  - { name: d, classifier: C, given: { in: open }, expect: paid }',
    '  - { name: e, classifier: C, given: { in: paid }, expect: ok }',
    '  - { name: f, graph: open }',
  ].join('\r\n'),
  'data.json': '{ "note": "paid", "state": "open" }',
};

test('names are found in the configuration, case files and validated files', async () => {
  const { root } = scratch(FILES);
  const { found } = await runInProject({ cwd: root, cache: false }, {}, {}, async ({ project, report }) => ({
    ...report([]),
    found: (await findOccurrences(project)).filter(({ category }) => !category),
  }));
  for (const { definition, member, place } of found) {
    const line = FILES[place.file].replace('\ufeff', '').split('\n')[place.line - 1];
    assert.is(line.substr(place.column - 1, place.length), member ?? definition);
  }
  const namesIn = (file) =>
    found
      .filter(({ place }) => place.file === file)
      .map(({ definition, member }) => (member ? `${definition}.${member}` : definition))
      .join(' ');
  assert.is(namesIn('package.json'), 'M S S.open F');
  assert.is(
    namesIn('a.cases.yaml'),
    'S.open M S.open S.paid M F F.state S.paid F.note C S.open S.paid C S.paid',
  );
  assert.is(namesIn('data.json'), 'F.note F.state S.open');
});

test('the names of one file are those that a search of every file finds there', async () => {
  const files = {
    ...FILES,
    'package.json': FILES['package.json'].replace('["a.md"]', '["*.md"]'),
    'b.md': declared('table: P', 'Name ; Groups', 'up ; moving', 'down ; still'),
    'c.md': declared('table: Ends', 'Name', 'down'),
    'd.md': declared('machine: N, states: P, terminal: Ends', 'From ; To', 'any moving state ; down'),
    'e.md': region('P, columns: [Groups]'),
  };
  const { root } = scratch(files);
  const { found } = await runInProject({ cwd: root, cache: false }, {}, {}, async ({ project, report }) => {
    const all = await findOccurrences(project);
    for (const file of Object.keys(files)) {
      const there = all.filter(({ place }) => place.file === file);
      assert.equal(await findOccurrences(project, file), there, file);
    }
    return { ...report([]), found: all.filter(({ place }) => ['c.md', 'e.md'].includes(place.file)) };
  });
  assert.equal(
    found.filter(({ role }) => role === 'uses').map(({ definition, member }) => [definition, member]),
    [
      ['P', 'down'],
      ['P', undefined],
      ['P', 'Groups'],
    ],
  );
});

test.run();
