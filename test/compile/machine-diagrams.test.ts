import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { compiled, movesOf, namesIn } from '../support/compile.js';
import { drawn, labelled } from '../support/machines.js';
import { table } from '../support/samples.js';

const machine = (...lines) => compiled(drawn('machine: M', ...lines));

/** The moves, then the lines. */
const READ = [
  ['a>b go [paid]', 'a --> b : go [paid]'],
  ['a>b go [x[0] > 1]', 'a-->b:go[x[0] > 1] / log'],
  ['a>b pay(card, sum)', 'a --> b : pay(card, sum)'],
  ['a>b [paid]', 'a --> b : [paid]'],
  ['a>b pay; a>b gift [free, or nearly]', 'a --> b : pay, gift [free, or nearly]'],
  ['a>b time runs out, or not', 'a --> b : time runs out,<br/>or not'],
  ['a>b at 10:30; b>a x; y', 'a --> b : "at 10:30"', 'b --> a : x#59; y'],
  ['待機>完了 終わる', '待機 --> 完了: 終わる'],
  ['any>previous; previous>none', 'any --> previous', 'previous --> none'],
  ['a>b', 'state "First one" as a', 'b : The second', 'a:::hot --> b %% c --> d'],
  ['on hold>b', 's1 --> b', 'state "on hold" as s1'],
  ['in-review>b', 'state "in-review" as in_review', 'in_review --> b'],
  ['s1>s2', 'state "Wait" as s1', 'state "Wait" as s2', 's1 --> s2'],
  ['a>b', 'a --> b', 'note left of a', '  c --> d', 'end note', 'note "e --> f" as N'],
  [
    'a>b',
    'accDescr {',
    'c --> d',
    '}',
    'classDef hot fill:#f00',
    'class a, b hot',
    'style a fill:red',
    'a --> b',
  ],
  [
    'x>y; y>z; a>x in; x>b out; y>b out; z>b out',
    'state C {',
    '[*] --> D',
    'state D {',
    '[*] --> x',
    'x --> y',
    '}',
    'z',
    '}',
    'y --> z',
    'a --> C : in',
    'C --> b : out',
  ],
  [
    'a>b go [ok and big]; a>c go [ok and else]',
    'state p <<choice>>',
    'a --> p : go [ok]',
    'p --> b : [big]',
    'p --> c : else',
  ],
];
for (const [moves, ...lines] of READ) {
  test(`reads ${lines.join(' / ')}`, () => {
    assert.equal(labelled(machine(...lines).get('M')).sort(), moves.split(/; (?=\S+>)/).sort());
  });
}

/** The finding, where the first line is line 4, then the lines. */
const REPORTED = [
  ['4 diagram-unreadable', 'state f <<fork>>', 'a --> f', 'f --> b'],
  ['6 diagram-unreadable', 'state C {', 'a --> b', '--', 'c --> d', '}'],
  ['4 diagram-assumed', 'in-review --> b', 'a-->in-review'],
  ['4 diagram-unreadable', 'In review --> b'],
  ['4 diagram-unreadable', 'a --> b --> c'],
  ['4 diagram-unreadable', 'a -> b'],
  ['4 diagram-unreadable', 'a --> C[H]'],
  ['4 diagram-unreadable', 'state C {', 'a --> b'],
  ['5 diagram-unreadable', 'a --> b', '}'],
  ['4 diagram-unreadable', 'note left of a', 'a --> b'],
  ['4 diagram-unreadable', 'x --> C', 'state C {', 'a --> b', '}'],
  ['5 diagram-unreadable', 'state p <<choice>>', 'a --> p'],
  ['5 diagram-unreadable', 'state p <<choice>>', 'p --> a', 'a --> b'],
  ['6 diagram-unreadable', 'state p <<choice>>', 'a --> p', 'p --> p', 'p --> b'],
  ['4 diagram-assumed', 'a --> b : go; now'],
  ['4 diagram-assumed', 'a --> b;'],
  ['8 diagram-assumed', 'state C {', 'a --> b', '}', 'state D {', 'a --> c', '}'],
  ['7 diagram-assumed', 'state C {', 'a --> b', '}', 'C --> b'],
  ['5 cell-unreadable', 'a --> Done', 'b --> done'],
  ['2 definition-empty', '[*] --> a'],
];
for (const [expected, ...lines] of REPORTED) {
  test(`reports ${lines.join(' / ')}`, () => assert.equal(machine(...lines).found, [expected]));
}

test('a label that takes its move back is reported until `allowed` settles it', () => {
  for (const line of ['a --> b : ❌ NOT ALLOWED', 'a --> b : undo (not implemented)']) {
    const settled = compiled(drawn('machine: M, allowed: false', line));
    assert.equal([machine(line).found, settled.found], [['4 diagram-assumed'], []]);
  }
  assert.equal(machine('a --> failed : forbidden', 'a --> b : reserved').found, []);
});

test('a state that stands for every state is reported until an alias says which', () => {
  const lines = ['a --> b', 'AnyState --> c'];
  const settled = compiled(drawn('machine: M, aliases: { AnyState: [a, b] }', ...lines));
  assert.equal([machine(...lines).found, settled.found], [['5 diagram-assumed'], []]);
  assert.equal([movesOf(settled.get('M')), namesIn(settled.get('M'))], ['a>b a>c b>c', ['a', 'b', 'c']]);
});

test('a history state is reported until an alias says where it leads', () => {
  const settled = compiled(drawn('machine: M, aliases: { H: [a] }', 'a --> b', 'b --> H'));
  assert.equal([movesOf(settled.get('M')), settled.found], ['a>b b>a', []]);
  for (const line of ['b --> H', 'b --> H*', 'state "[H]" as back'])
    assert.equal(machine('a --> b', line).found, ['5 diagram-assumed'], line);
  assert.equal(machine('a --> b', 'b --> [H]').found, ['5 diagram-unreadable']);
  assert.equal(machine('L --> H').found, []);
});

test('a state that is drawn with and without its data is reported as two', () => {
  assert.equal(machine('a --> Failed(reason)', 'Failed --> a').found, ['4 cell-assumed']);
});

test('[*] marks the initial and terminal states, and its events are kept', () => {
  const read = machine(
    '[*] --> C : make',
    'state C {',
    '[*] --> a',
    'a --> b',
    'b --> [*]',
    '}',
    'C --> [*] : drop',
  ).get('M');
  assert.equal([namesIn(read), read.initial, read.terminal], [['a', 'b'], ['a'], ['b']]);
  const events = [...read.creations, ...read.endings].map(({ state, event }) => `${state} ${event}`);
  assert.equal(events, ['a make', 'b drop']);
});

test('the end of a composite state is not the end of the machine while a move leaves it', () => {
  const read = machine('state C {', '[*] --> a', 'a --> [*]', '}', 'C --> b', 'b --> [*]').get('M');
  assert.equal([movesOf(read), read.initial, read.terminal], ['a>b', [], ['b']]);
});

test('front matter and directives may come first, and another sort of diagram is refused', () => {
  const fenced = (text) => compiled(`<!-- normark machine: M -->\n\`\`\`mermaid\n${text}\n\`\`\`\n`);
  const read = fenced('---\ntitle: x --> y\n---\n%%{init: {\n}}%%\nstateDiagram\na --> b').get('M');
  assert.equal([movesOf(read), read.transitions[0].span.line], ['a>b', 9]);
  assert.equal(fenced('graph TD\na --> b').found, ['2 diagram-unreadable']);
});

test('`states` checks the names, and picks a title that it lists', () => {
  const lines = ['state "in-review" as review', 'draft --> review', 'review --> lve'];
  const { found, findings, model } = compiled(
    drawn('machine: M, states: [draft, in-review, live]', ...lines),
  );
  assert.equal([found, findings[0].column], [['6 state-unknown'], 14]);
  assert.is(movesOf(model.partial.get('M')), 'draft>in-review');
});

test('options for columns are refused on a diagram', () => {
  assert.equal(compiled(drawn('machine: M, from: A, layout: pairs', 'a --> b')).found, [
    '1 declaration-invalid',
    '1 declaration-invalid',
  ]);
});

test('`define` takes a table, then a diagram, then a list, unless `layout` chooses', () => {
  const blocks = [
    '- e → f\n\ntext\n\n- no arrows\n',
    '```mermaid\ngraph TD\nx --> y\n```\n\n```mermaid\nstateDiagram\nc --> d\n```\n',
    table('From ; To', 'a ; b'),
  ];
  const read = (count, layout) => {
    const entry = { machine: 'M', doc: 'a.md', heading: 'H', ...(layout && { layout }) };
    return movesOf(compiled(`# H\n\n${blocks.slice(0, count).join('\n')}`, [entry]).get('M'));
  };
  assert.equal(
    [read(3), read(2), read(1), read(3, 'mermaid'), read(3, 'list')],
    ['a>b', 'c>d', 'e>f', 'c>d', 'e>f'],
  );
});

test('a fence whose language is in braces, as MyST writes it, is a diagram too', () => {
  const { findings, model } = compiled(
    '<!-- normark machine: M -->\n```{mermaid}\nstateDiagram\na --> b\n```\n',
  );
  assert.equal(
    [findings, model.definitions.get('M').transitions.map(({ from, to }) => from + to)],
    [[], ['ab']],
  );
});

test.run();
