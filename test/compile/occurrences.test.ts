import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { compile } from '../../tools/compile/compile.js';
import { locator, readData } from '../../tools/data/read.js';
import { fileSource } from '../../tools/data/source.js';
import { isFatal } from '../../tools/diagnostics/diagnostic.js';
import { readDocument } from '../../tools/markdown/read.js';
import { compiled, movesOf, namesIn } from '../support/compile.js';

/** Takes a page in which `«…»` marks each occurrence, and gives the names that they mean, in order. */
function namesMarked(marked, category) {
  const text = marked.replace(/[«»]/g, '');
  const { model, findings } = compiled(text);
  assert.equal(findings.filter(isFatal), []);
  const occurrences = model.occurrences().filter((one) => one.category === category);
  assert.is(mark(text, occurrences), marked);
  return occurrences.map(describe).join(' ');
}

function mark(text, occurrences) {
  const lines = text.split('\n');
  const places = new Map(occurrences.map(({ place }) => [`${place.line}:${place.column}`, place]));
  for (const { line, column, length } of [...places.values()].reverse()) {
    const [row, start] = [lines[line - 1], column - 1];
    lines[line - 1] =
      `${row.slice(0, start)}«${row.slice(start, start + length)}»${row.slice(start + length)}`;
  }
  return lines.join('\n');
}

function describe({ definition, member, role }) {
  return `${role === 'defines' ? '+' : ''}${definition}${member === undefined ? '' : `.${member}`}`;
}

function table(header, ...rows) {
  return [header, header.replace(/[^|]+/g, '---'), ...rows].map((row) => `| ${row} |\n`).join('');
}

const STATES = '<!-- normark list: «S» -->\n- `«open»`: new\n- **«paid»**\n- [x] «sent»\n\n';
const DEFINED = '+S +S.open +S.paid +S.sent';

test('states in lists, exceptions and options belong to the list that defines them', () => {
  const names = namesMarked(
    `${STATES}<!-- normark { machine: «M», states: «S», initial: "«open»", terminal: [«sent»], aliases: { done: «sent» } } -->\n${table(
      'From | To | Notes',
      '`«open»` | **`«paid»`**, [«sent»](#sent) (not paid) | once paid',
      'any except `«sent»` and «open» | done | open',
    )}`,
  );
  assert.is(names, `${DEFINED} +M S S.open S.sent S.sent S.open S.paid S.sent S.sent S.open`);
});

test('with no list, a state is defined where it is first written, in every layout', () => {
  const machine = (...rows) => namesMarked(`<!-- normark machine: «M» -->\n${table(...rows)}`);
  assert.is(machine('Move', '`«a» -> «b»`', '«b» → «c» → «a»'), '+M +M.a +M.b M.b +M.c M.a');
  assert.is(
    machine('State / Event | go | stop', '«a» | {«a», «b»} | —', '«b» | — | «a»'),
    '+M +M.a M.a +M.b M.b M.a',
  );
  assert.is(
    machine('From \\ To | → «Open» | `«paid»`', '`«open»` | | ✓', '`«paid»` | ✓ | '),
    '+M M.open +M.paid +M.open M.paid',
  );
  assert.is(
    machine('State | Transitions to | Transitions from', '«a» | «b» | «b»', '«b» | «a» | «a»'),
    '+M +M.a +M.b M.b M.b M.a M.a',
  );
});

test('typed columns, classifiers, schemas and data use the names that they hold', () => {
  const names = namesMarked(
    [
      `${STATES}<!-- normark { machine: «M», states: «S» } -->`,
      table('From | To', '«open» | «paid», «sent»'),
      '<!-- normark { table: «T», columns: { Key: «S», Next: "«M»[]" } } -->',
      table('Key | Next | Text', '`«open»` | "«paid»" or `«sent»` | paid'),
      '<!-- normark { classifier: «C», columns: { State: «S», Result: «T» } } -->',
      table('State | Result', '«paid», «sent» | `«open»` (again)', '- | «open»'),
      `<!-- normark { schema: «F», types: { «b»: '"S" | «S»' } } -->`,
      table('Field | Type', '`«a»?` | `(«F» \\| «S»)[]`', '«b» | text'),
      '<!-- normark { data: «D», conforms: «F» } -->',
      '```yaml\n«b»: S\n"«a»": [\'«paid»\', { «b»: «sent» }]\n```\n',
    ].join('\n'),
  );
  assert.equal(names.split(/ (?=\+[A-Z] )/), [
    DEFINED,
    '+M S S.open S.paid S.sent',
    '+T S M +T.open S.open S.paid S.sent',
    '+C S T S.paid S.sent T.open T.open',
    '+F F.b S +F.a F S +F.b',
    '+D F F.b F.a S.paid F.b S.sent',
  ]);
});

test('escapes, entities, tags and wrapped lines do not shift a place', () => {
  namesMarked(
    '> <!-- normark list: «L» -->\n> One &amp; &nope; &#x1F600; of \\* `«a»`,   `` «b`c» ``\n>   or <code>«d&amp;»</code>,<br> ![`no`](i.png) `«e»`\n> `«f»`.\n',
  );
});

test('a name in `define` is placed in the configuration, also behind an alias or a merge key', () => {
  const marked = [
    '- &base { machine: «A», doc: a.md, heading: H, states: &states [«a», "«b»"], initial: «a» }',
    '- { <<: *base, machine: «B» }',
    '- { machine: «C», doc: a.md, heading: H, states: *states }',
  ].join('\n');
  const source = fileSource('normark.yaml', marked.replace(/[«»]/g, ''));
  const document = readDocument({ file: 'a.md', text: `# H\n\n${table('From | To', 'a | b')}` }, 'prose');
  const { model } = compile(new Map([['a.md', document]]), {
    entries: readData(source).value,
    locate: locator(source),
  });
  const configured = model.occurrences().filter(({ place }) => place.file === 'normark.yaml');
  assert.is(mark(source.text, configured), marked);
  assert.is(configured.map(describe).join(' '), '+A +A.a +B.a +C.a +A.b +B.b +C.b A.a B.a +B +C');
});

test('no option is located until a tool asks', () => {
  const document = readDocument({ file: 'a.md', text: `# H\n\n${table('From | To', 'a | b')}` }, 'prose');
  const entries = [{ machine: 'M', doc: 'a.md', heading: 'H', states: ['a', 'b'], initial: 'a' }];
  const asked = [];
  const locate = (path) => ({ file: 'normark.yaml', line: asked.push(path), column: 1, length: 1 });
  const { model } = compile(new Map([['a.md', document]]), { entries, locate });
  assert.is(asked.length, 0);
  model.occurrences();
  assert.is(asked.length, 4);
});

test('each definition knows those that it used, even one that is missing', () => {
  const { model } = compiled(
    [
      '<!-- normark list: S -->\n- a\n- b\n',
      `<!-- normark { machine: M, states: S } -->\n${table('From | To', 'a | b')}`,
      `<!-- normark schema: F -->\n${table('Field | Type', 'a | M', 'b | F', 'c | Absent', 'd | string')}`,
      `<!-- normark { table: T, columns: { Key: Gone } } -->\n${table('Key', 'a')}`,
    ].join('\n'),
  );
  const used = Object.fromEntries([...model.dependencies].map(([name, others]) => [name, [...others]]));
  assert.equal(used, { S: [], M: ['S'], F: ['M', 'Absent'], T: ['Gone'] });
});

test('a machine with a bad cell keeps the rest, and only the wrong name is reported', () => {
  const text = [
    '<!-- normark { machine: M, states: [open, paid, sent], initial: open } -->',
    table('From | To', '`open` | **`paid`**, `snet`'),
    `<!-- normark { table: T, columns: { Key: M } } -->\n${table('Key', 'other')}`,
  ].join('\n');
  const { model, findings } = compiled(text);
  const underlined = ({ line, column, length }) => text.split('\n')[line - 1].substr(column - 1, length);
  assert.equal(
    findings.map((one) => [one.code, underlined(one)]),
    [['state-unknown', 'snet']],
  );
  assert.ok(model.broken.has('M') && !model.definitions.has('M'));
  assert.equal(namesIn(model.partial.get('M')), ['open', 'paid', 'sent']);
  assert.is(movesOf(model.partial.get('M')), 'open>paid');
  assert.ok(model.occurrences().map(describe).includes('M.snet'));
});

test('an event is defined where it is first written, and a group where its states are listed', () => {
  const page = (marked) =>
    `<!-- normark { machine: M, groups: { ${marked('live')}: [a] } } -->\n${table('From | To', 'a | b', `any ${marked('live')} state | c`)}`;
  assert.is(
    namesMarked(
      page((name) => `«${name}»`),
      'group',
    ),
    '+M.live M.live',
  );
  const events = `<!-- normark machine: M -->\n${table('From | Event | To', 'a | `«go»`, `«run»` | b', 'b | «go» | a')}`;
  assert.is(namesMarked(events, 'event'), '+M.go +M.run M.go');
});

test.run();
