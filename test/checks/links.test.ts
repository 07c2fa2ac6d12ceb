import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { tickets } from '../support/samples.js';

const SOUND = [
  'tickets.md#moves',
  './tickets.md#States',
  '../notes/a%20b.md#gr%C3%B6%C3%9Fe',
  '../notes/',
  '#own',
  '#top',
  '../a.ts#L3',
  'tickets.md?plain=1#L3',
  '../generated/context/llms.txt',
  'mailto:a@example.com',
];
const BROKEN = [
  'ticket.md',
  'Tickets.md',
  'tickets.md#move',
  '#other',
  '../notes/a%20b.md#size',
  '../../no-such-file.md',
  '100%.md',
];

test('links and anchors are checked in mirrored documents, and only warn', () => {
  const links = [...BROKEN, ...SOUND].map((url) => `[text](${url})\n`).join('');
  const folder = tickets({
    'docs/a.md': `${links}\n# Own\n`,
    'notes/a b.md': '# Größe\n',
    'a.ts': '',
    'README.md': '[unchecked](gone.md)',
  });
  const { status, found, json } = folder.run('check --only links');
  assert.equal([status, found], [0, BROKEN.map((_, index) => `docs/a.md:${index + 1} link-broken`)]);
  assert.equal(
    [json.diagnostics[0].help, json.diagnostics[2].help],
    ['did you mean `tickets.md`?', 'did you mean `#moves`?'],
  );
});

test.run();
