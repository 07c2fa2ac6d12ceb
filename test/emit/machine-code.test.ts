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

test.run();
