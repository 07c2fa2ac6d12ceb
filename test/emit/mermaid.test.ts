import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { stateDiagram } from '../../tools/emit/region/mermaid.js';
import { awkwardText, settings } from '../support/random.js';

// The package exports only its plugin, so its parser is reached by path.
const entry = pathToFileURL(createRequire(import.meta.url).resolve('@mermaid-js/diagram-state'));
const { parseState } = await import(new URL('./parser/index.js', entry).href);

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

test.run();
