import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { watch } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { graph as api } from '../../tools/index.js';
import { BIN, brief } from '../support/scratch.js';
import { BOT, completed, draftOf, graphOf, logOf, node, reserved, shop } from './samples.js';

const RECORD = 'graph record graph.json --events log.jsonl';
const record = (folder, event, events = 'log.jsonl') =>
  api.record({ cwd: folder.root, graph: 'graph.json', events, event });
const linesOf = (events) => events.map((event) => `${JSON.stringify(event)}\n`).join('');

test('events are numbered and stamped, so that a later split leaves the log valid', () => {
  const folder = shop();
  const events = completed('a1', 'shop');
  const { status, json } = folder.run(RECORD, { input: linesOf(events) });
  const stored = [BOT, { ...events[0], graph_version: 1 }, ...events.slice(1)];
  assert.equal(
    [status, json.next_seq, json.recorded.length, folder.read('log.jsonl')],
    [0, 6, 4, logOf(stored)],
  );
  assert.is(folder.run('graph admit graph.json split.json --apply --events log.jsonl').status, 0);
  assert.equal(folder.run('graph replay graph.json --events log.jsonl').found, []);
});

test('repeated flags, a laid-out list and a laid-out object are all read', () => {
  const other = { ...BOT, executor: 'other' };
  const flags = [BOT, other].map((event) => ` --event ${JSON.stringify(event)}`).join('');
  for (const [rest, value, events] of [
    [flags, undefined, [BOT, other]],
    ['', [BOT, other], [BOT, other]],
    ['', BOT, [BOT]],
  ]) {
    const folder = shop({ 'log.jsonl': '' });
    folder.run(RECORD + rest, { input: JSON.stringify(value, null, 2) });
    assert.is(folder.read('log.jsonl'), logOf(events));
  }
});

test('several laid-out objects are refused, with how to send them', () => {
  const { json } = shop().run(RECORD, { input: `${JSON.stringify(BOT, null, 2)}\n`.repeat(2) });
  assert.match(json.diagnostics[0].help, 'each event on one line');
});

test('of a batch with one bad event none is recorded, and the fault is shown in the input', () => {
  const folder = shop();
  const before = folder.tree();
  const good = linesOf([reserved('a1', 'shop')]);
  for (const [input, expected] of [
    [good + linesOf([{ type: 'ACTION_COMPLETED', attempt: 'a1' }]), '<stdin>:2 event-refused'],
    [`${good}{"type":`, '<stdin>:2 syntax-invalid'],
    ['\n', '<stdin>:1 syntax-invalid'],
  ]) {
    const { status, found, json } = folder.run(RECORD, { input });
    assert.equal([status, found, json.recorded, json.next_seq], [1, [expected], [], 2]);
  }
  assert.equal(folder.tree(), before);
});

test('what a stored log may keep with a warning is refused when it is new', async () => {
  const free = { ...reserved('a1', 'shop'), units: 0 };
  const graph = graphOf(undefined, { budgets: [{ id: 'all', units: 0 }] });
  assert.equal(brief((await record(shop({ 'graph.json': graph }), free)).diagnostics), [
    '<event>:1 event-refused',
  ]);
  const stored = shop({ 'graph.json': graph, 'log.jsonl': logOf([BOT, free]) });
  const { ok, diagnostics } = await record(stored, { type: 'ACTION_DISPATCHED', attempt: 'a1' });
  assert.equal([ok, diagnostics], [true, []]);
});

test('a decision from an older schedule is refused, and a numbered event may be sent twice', async () => {
  const folder = shop({ 'graph.json': graphOf([node('shop')], { graph_version: 2 }) });
  const event = reserved('a1', 'shop');
  assert.match(
    (await record(folder, { ...event, graph_version: 1 })).diagnostics[0].message,
    'decided at version 1',
  );
  const answers = [];
  for (const one of [
    { ...event, seq: 2 },
    { ...event, seq: 2 },
    { ...BOT, seq: 2 },
    { ...BOT, seq: 4 },
  ]) {
    const { ok, recorded } = await record(folder, one);
    answers.push([ok, recorded.length]);
  }
  assert.equal(answers, [
    [true, 1],
    [true, 0],
    [false, 0],
    [false, 0],
  ]);
});

test('an event that is left out is a finding', async () => {
  const folder = shop();
  const { ok, diagnostics } = await record(folder, undefined);
  assert.equal([ok, diagnostics[0].file, folder.read('log.jsonl')], [false, '<event>', logOf([BOT])]);
});

test('a log keeps its bytes, a new one starts only with an accepted event, and a damaged one is left alone', async () => {
  const windows = `\ufeff${logOf([BOT, BOT]).trimEnd().replaceAll('\n', '\r\n')}`;
  const folder = shop({ 'log.jsonl': windows, 'cut.jsonl': '{"seq":1,"ty' });
  await record(folder, BOT);
  assert.is(folder.read('log.jsonl'), `\ufeff${logOf([BOT, BOT, BOT]).replaceAll('\n', '\r\n')}`);
  await record(folder, reserved('a1', 'shop'), 'new.jsonl');
  assert.not(folder.has('new.jsonl'));
  await record(folder, BOT, 'new.jsonl');
  assert.is(folder.read('new.jsonl'), logOf([BOT]));
  assert.equal(brief((await record(folder, BOT, 'cut.jsonl')).diagnostics), ['cut.jsonl:1 syntax-invalid']);
  assert.equal(brief((await record(folder, BOT, 'gone/log.jsonl')).diagnostics), [
    'gone/log.jsonl:1 write-failed',
  ]);
});

test('racing calls each get a number, and only one reserves a node', async () => {
  const folder = shop();
  const register = (executor) =>
    folder.start(
      `graph record graph.json --events new.jsonl --event ${JSON.stringify({ ...BOT, executor })}`,
    );
  assert.equal(await Promise.all(['a', 'b', 'c'].map(register)), [0, 0, 0]);
  assert.is(folder.run('graph replay graph.json --events new.jsonl').json.state.executors.length, 3);
  const answers = await Promise.all(
    ['a', 'b', 'c'].map((attempt) => record(folder, reserved(attempt, 'shop'))),
  );
  assert.equal(
    answers.flatMap(({ recorded }) => recorded.map(({ seq }) => seq)),
    [2],
  );
});

test('a write that fails part-way leaves the log as it was, and what a killed call left is cleared', async () => {
  const folder = shop();
  const before = folder.tree();
  const event = JSON.stringify({ ...BOT, note: 'long '.repeat(1000) });
  const command = [process.execPath, BIN, ...RECORD.split(' '), '--event', event];
  const { status, stdout } = folder.exec('bash', ['-c', 'ulimit -f 1; exec "$@"', 'bash', ...command]);
  assert.equal([status, /write-failed/.test(stdout), folder.tree()], [1, true, before]);
  folder.write(draftOf('log.jsonl'), '{"seq":1,"ty');
  await record(folder, BOT);
  assert.equal(folder.tree(), { ...before, 'log.jsonl': logOf([BOT, BOT]) });
});

test('a call that is suspended or killed as it writes holds nobody up, and undoes nothing', async () => {
  for (const signal of ['SIGCONT', 'SIGKILL']) {
    // The log is long so that the call is still writing when it is stopped.
    const folder = shop({ 'log.jsonl': logOf([{ ...BOT, note: 'long '.repeat(1e6) }]) });
    const watcher = watch(folder.root);
    const event = JSON.stringify({ ...BOT, executor: 'slow' });
    const slow = spawn(process.execPath, [BIN, ...RECORD.split(' '), '--event', event], { cwd: folder.root });
    const closed = once(slow, 'close');
    await Promise.race([once(watcher, 'change'), closed]);
    slow.kill('SIGSTOP');
    watcher.close();
    const { ok } = await record(folder, { ...BOT, executor: 'quick' }).finally(() => slow.kill(signal));
    const [status] = await closed;
    const { state } = await api.replay({ cwd: folder.root, graph: 'graph.json', events: 'log.jsonl' });
    const has = (executor) => state.executors.some(({ id }) => id === executor);
    assert.equal([ok, has('quick'), has('slow') || status === null], [true, true, true]);
    assert.equal(Object.keys(folder.tree()), ['graph.json', 'log.jsonl', 'split.json']);
  }
});

test.run();
