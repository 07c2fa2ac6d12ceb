import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { foldName } from '../../tools/compile/names.js';
import { stateDiagram } from '../../tools/emit/region/mermaid.js';
import { compiled, namesIn } from '../support/compile.js';
import { labelled, loadStateParser } from '../support/machines.js';
import { awkwardText, settings } from '../support/random.js';

const parseState = await loadStateParser();

const KEYWORDS = [
  'state',
  'note',
  'end',
  'as',
  'default',
  'class',
  'classDef',
  'style',
  'click',
  'hide empty description',
  'direction LR',
  'accTitle',
  'root_start',
  's1',
  's2',
  '[*]',
  '--',
  '%% x',
  '{',
  '<<fork>>',
  'a:::b',
  'a;b',
  'needs-input',
  'plain_name',
  'TB',
];
const text = fc.oneof(
  fc.constantFrom(...KEYWORDS),
  awkwardText.map((one) => one.replace(/\s+/g, ' ').trim()).filter(Boolean),
);
const decode = (label) => label.replace(/&#(\d+);/g, (_, code) => String.fromCodePoint(Number(code)));

test("Mermaid's parser reads back every state and move, however they are named", () => {
  const property = fc.property(
    fc.uniqueArray(text, { minLength: 2, maxLength: 6 }),
    text,
    (states, event) => {
      const moves = states.slice(1).map((to, index) => ({ from: states[index], to, event }));
      const { model, diagnostics } = parseState(stateDiagram({ states, moves, initial: [], terminal: [] }));
      assert.equal(diagnostics, []);
      const names = new Map(model.states.map(({ id, descriptions }) => [id, decode(descriptions[0] ?? id)]));
      assert.is(names.size, states.length);
      assert.equal(
        model.transitions.map(({ from, to, label }) => ({
          from: names.get(from),
          to: names.get(to),
          event: decode(label),
        })),
        moves,
      );
    },
  );
  fc.assert(property, settings(400));
});

test('a written diagram is read back as the same machine', () => {
  const words = fc.option(fc.oneof(text, fc.constantFrom('pay', 'a, b', 'x [y]', 'a / b')), {
    nil: undefined,
  });
  const move = fc.record({ from: fc.nat(2), to: fc.nat(2), event: words, guard: words });
  const names = fc.uniqueArray(text, { minLength: 3, maxLength: 3, selector: foldName });
  const property = fc.property(
    names,
    fc.array(move, { minLength: 1, maxLength: 6 }),
    text,
    (states, drawn, event) => {
      const moves = drawn.map((one) => ({ ...one, from: states[one.from], to: states[one.to] }));
      const [initial, terminal] = [[states[0]], [states[2]]];
      const diagram = stateDiagram({
        states,
        moves,
        initial,
        terminal,
        creations: [{ state: states[0], event }],
      });
      const read = compiled(`<!-- normark machine: M -->\n\`\`\`mermaid\n${diagram}\n\`\`\`\n`).get('M');
      assert.equal(
        [namesIn(read).sort(), labelled(read).sort(), read.initial, read.terminal, read.creations[0].event],
        [states.toSorted(), [...new Set(labelled({ transitions: moves }))].sort(), initial, terminal, event],
      );
    },
  );
  fc.assert(property, settings(150));
});

test.run();
