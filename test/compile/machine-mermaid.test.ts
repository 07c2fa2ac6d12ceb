import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { drawingOf } from '../../tools/compile/machine/diagram/drawing.js';
import { bodyStartOf, readStatements } from '../../tools/compile/machine/diagram/syntax.js';
import { loadStateParser } from '../support/machines.js';
import { settings } from '../support/random.js';

const parseState = await loadStateParser();

const id = fc.constantFrom('a', 'B', 'in_review', 'v2.1', 's1', '待機', 'notes', 'stateful', 'classy', 'été');
const end = fc.oneof(
  { weight: 4, arbitrary: id },
  fc.constant('[*]'),
  id.map((one) => `${one}:::hot`),
);
const gap = fc.constantFrom('', ' ', '\t ');
const words = fc.constantFrom(
  'go',
  'go [x > 1]',
  'a --> b',
  'at 10:30',
  'x#59; y',
  'state }',
  '50%% off',
  '"so"',
  '#1',
  '[*]',
);
const joined = (...parts) =>
  fc
    .tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part)))
    .map((all) => all.join(''));
const plainWords = words.filter((one) => !/[":]/.test(one));

const { lines } = fc.letrec((tie) => ({
  line: fc.oneof(
    { depthSize: 'small' },
    { weight: 3, arbitrary: joined(end, gap, '-->', gap, end, fc.constantFrom('', ' %% a --> b')) },
    { weight: 3, arbitrary: joined(end, gap, '-->', gap, end, gap, ':', gap, words) },
    id,
    joined(id, gap, ': ', words),
    joined('state "', plainWords, '" as ', id),
    joined('note right of ', id, ' : ', plainWords),
    joined('note left of ', id, '\n', words, '\nend note'),
    fc.constantFrom(
      '',
      '%% x --> y',
      'direction LR',
      'classDef hot fill:#f00',
      'class a hot',
      'state pick <<choice>>\na --> pick',
    ),
    joined('state ', fc.constantFrom('Outer', 'Inner', '"Some words" as Third'), ' {\n', tie('lines'), '\n}'),
  ),
  lines: fc.array(tie('line'), { minLength: 1, maxLength: 6 }).map((all) => all.join('\n')),
}));

function ours(source) {
  const reported = [];
  const { nodes, arrows } = drawingOf(readStatements(source, bodyStartOf(source)), source, (code) =>
    reported.push(code),
  );
  const endOf = (node, scope, side) => node?.id.text ?? `${scope?.id.text ?? 'root'}_${side}`;
  return {
    reported,
    states: [...nodes.values()]
      .map((node) => [node.id.text, node.parent?.id.text, node.isChoice === true])
      .sort(),
    arrows: arrows.map(({ from, to, label, scope }) => [
      endOf(from, scope, 'start'),
      endOf(to, scope, 'end'),
      label,
    ]),
  };
}

function theirs({ states, transitions }) {
  return {
    states: states
      .filter(({ id }) => !/_(?:start|end)$/.test(id))
      .map(({ id, parent, kind }) => [id, parent, kind === 'choice'])
      .sort(),
    arrows: transitions.map(({ from, to, label }) => [from, to, label.replaceAll('&#', '#')]),
  };
}

test("the reader finds the states, nesting and arrows that Mermaid's parser does", () => {
  const property = fc.property(lines, (body) => {
    const source = `stateDiagram-v2\n${body}\n`;
    const { model, diagnostics } = parseState(source);
    fc.pre(!diagnostics.some(({ severity }) => severity === 'error'));
    const { reported, ...drawing } = ours(source);
    assert.not.ok(reported.includes('diagram-unreadable'), source);
    assert.equal(drawing, theirs(model), source);
  });
  fc.assert(property, settings(400));
});

test.run();
