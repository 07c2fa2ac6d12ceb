import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { check, generate } from '../../tools/index.js';
import { TICKETS, tickets } from '../support/samples.js';

async function drift(kind, source) {
  const text =
    kind === 'table'
      ? TICKETS.replace('table: TicketState', '{ table: TicketState, matches: a.ts#A }')
      : TICKETS.replace('initial: new', 'matches: a.ts#A');
  const cwd = tickets({ 'docs/tickets.md': text, 'a.ts': source }).root;
  assert.ok((await generate({ cwd })).ok, 'drift never stops generate');
  return (await check({ cwd })).diagnostics;
}

const AGREEING = [
  ['table', "export type A = 'closed' | 'new' | 'triaged';"],
  ['table', "export enum A { new = 'new', triaged = 'triaged', X = 'closed' }"],
  ['table', 'export enum A { new, triaged, closed }'],
  ['table', "export const A = { new: 'New', triaged: 'Owned', closed: 'Done' };"],
  [
    'table',
    "export const A = { N: 'new', T: 'triaged', C: 'closed' } as const; export type A = (typeof A)[keyof typeof A];",
  ],
  ['table', "export const A = [{ n: 1, id: 'new' }, { n: 2, id: 'triaged' }, { n: 3, id: 'closed' }];"],
  ['machine', "export const A = ['new', 'triaged', 'closed'];"],
  ['machine', "export const A = { new: ['triaged'], triaged: new Set(['closed']) };"],
  ['machine', "export const A = { new: { assign: 'triaged' }, triaged: { resolve: 'closed' } };"],
  ['machine', "export const A = [{ from: 'new', to: 'triaged' }, { from: 'triaged', to: 'closed' }];"],
];
for (const [kind, source] of AGREEING) {
  test(`a ${kind} agrees with ${source}, until a name changes`, async () => {
    assert.equal(await drift(kind, source), []);
    const found = await drift(kind, source.replace('closed', 'shut'));
    assert.equal(
      found.map(({ file, code }) => `${file} ${code}`),
      ['a.ts code-drift', 'docs/tickets.md code-drift'],
    );
  });
}

test('a difference names the member and both places', async () => {
  const [{ message }] = await drift('table', "\nexport const A = ['new', 'triaged', 'closed',\n'lost'];");
  assert.is(message, '`lost` is in the code (a.ts:3), but not in the table TicketState (docs/tickets.md:6)');
});

const DISAGREEING = [
  ['machine', "export const A = { closed: 'triaged', triaged: 'new', new: null };"],
  ['machine', "export const A = { new: { take: 'triaged' }, triaged: { resolve: 'closed' } };"],
  ['machine', "export const A = { new: ['triaged'], triaged: ['closed'], spare: [] };"],
  ['machine', "export const A = { new: { on: { go: 'closed' } }, triaged: {}, closed: {} };"],
  ['table', "export enum A { new = 'NEW', triaged = 'TRIAGED', closed = 'CLOSED' }"],
  [
    'table',
    "export const A = { new: 'N', triaged: 'T', closed: 'C' } as const; export type A = (typeof A)[keyof typeof A];",
  ],
  [
    'table',
    "export const A = [{ id: 'new', label: 'new' }, { id: 'x', label: 'triaged' }, { id: 'closed', label: 'closed' }];",
  ],
  ['table', 'export const B = 1;'],
];
for (const [kind, source] of DISAGREEING) {
  test(`a ${kind} does not pass against ${source}`, async () => {
    assert.ok((await drift(kind, source)).some(({ severity }) => severity === 'error'));
  });
}

test('another way of spelling is one finding, and hides no real difference', async () => {
  const found = await drift(
    'machine',
    "export const A = { NEW: ['TRIAGED', 'CLOSED'], TRIAGED: ['CLOSED'] };",
  );
  assert.equal(
    found.map(({ message }) => message.replace(/ \(.+?\)/g, '')),
    [
      'the move `new` → `closed` is in the code, but not in the table Ticket',
      'the table Ticket has `new`, `triaged`, `closed`, where the code has `NEW`, `TRIAGED`, `CLOSED`',
    ],
  );
  const [extra, ...rest] = await drift('table', "export const A = ['new', 'NEW', 'triaged', 'closed'];");
  assert.equal([extra.message.startsWith('`NEW` is in the code'), rest], [true, []]);
});

test('a file in another language is said to be one', async () => {
  const text = TICKETS.replace('table: TicketState', '{ table: TicketState, matches: a.rb#A }');
  const folder = tickets({ 'docs/tickets.md': text, 'a.rb': 'A = 1' }).generated();
  const [{ file, message }] = (await check({ cwd: folder.root })).diagnostics;
  assert.equal([file, message], ['docs/tickets.md', 'a.rb is in no language that normark reads']);
});

test.run();
