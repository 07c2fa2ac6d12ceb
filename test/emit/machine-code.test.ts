import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { declared } from '../support/samples.js';
import { scratch } from '../support/scratch.js';
import { runTypeScript } from '../support/typescript.js';

const PAGE = [
  declared(
    'machine: Post',
    'From ; Event ; To ; Guard',
    '(new) ; write ; draft ;',
    'draft ; submit ; review ; complete',
    'review ; decide ; draft ;',
    'review ; decide ; live ; approved',
    'draft ; toss ; live ;',
    'draft ; toss ; review ;',
  ),
  declared('machine: Lamp', 'From ; Event ; To', 'off ; press ; on', 'on ; press ; off'),
  '<!-- normark list: LampEvent -->\n- `flicker`\n',
].join('\n');

test('a machine is driven by its events, and the caller must choose where guards do', () => {
  const folder = scratch({ 'normark.yaml': '{}', 'docs/a.md': PAGE }).generated();
  const program = `import * as a from './generated/a.js';
    const state = 'review' as a.PostState;
    const events: [a.PostEvent, a.LampEvent] = ['decide', 'flicker'];
    // @ts-expect-error
    const unchosen = a.nextPostState(state, 'decide');
    // @ts-expect-error
    const ambiguous = a.nextPostState('draft', 'toss', () => true);
    console.log(JSON.stringify([
      a.nextPostState('draft', 'submit'),
      a.nextPostState('draft', 'submit', () => false),
      a.nextPostState(state, 'decide', (guard) => guard === 'approved'),
      a.nextPostState(state, 'decide', () => false),
      a.nextLampState('on', 'press'),
      [unchosen, ambiguous, events.length],
      [a.isPostTerminal(state), a.isPostTerminal('live'), a.isLampTerminal('on')],
      [a.POST_INITIAL, a.POST_CREATIONS],
    ]));`;
  assert.equal(runTypeScript(folder, program), [
    ...['review', null, 'live', 'draft', 'off'],
    [null, null, 2],
    [false, true, false],
    [['draft'], [{ state: 'draft', event: 'write' }]],
  ]);
});

test('states that are the keys of a table of integers are numbers', () => {
  const page = [
    declared(
      'table: JobState, columns: { Code: integer }',
      'Code ; Name',
      '0 ; new',
      '1 ; done',
      '-1 ; lost',
    ),
    declared(
      'machine: Job, states: JobState',
      'From ; Event ; To',
      '(new) ; add ; 0',
      '0 ; run ; 1',
      "0 ; drop ; '-1'",
    ),
  ].join('\n');
  const folder = scratch({ 'normark.yaml': '{}', 'docs/a.md': page }).generated();
  const program = `import * as a from './generated/a.js';
    console.log(JSON.stringify([
      [a.canJobTransition(0, 1), a.canJobTransition(-1, 0), a.isJobTerminal(-1)],
      [a.nextJobState(0, 'drop'), ...a.JOB_INITIAL, a.JOB_CREATIONS[0].state],
    ]));`;
  assert.equal(runTypeScript(folder, program), [
    [true, false, true],
    [-1, 0, 0],
  ]);
});

test.run();
