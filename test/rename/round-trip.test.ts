import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { table as aligned, codeSpan } from '../../tools/emit/markdown-text.js';
import { settings } from '../support/random.js';
import { scratch } from '../support/scratch.js';
import { rename, table } from './support.js';

const NAMES = [
  'open',
  'reopen',
  'x',
  'in_review',
  'on hold',
  'in-flight',
  'été',
  '待機中',
  'a|b',
  "it's",
  'R&D',
];

const projects = fc.record({
  names: fc.shuffledSubarray(NAMES, { minLength: 4, maxLength: 4 }),
  isAligned: fc.boolean(),
  margin: fc.constantFrom('', '> ', '  '),
  lineEnd: fc.constantFrom('\n', '\r\n'),
  mark: fc.constantFrom('', '\ufeff'),
});

/** Every kind and every layout, with `first` as one state. Prose and another list always have `lookalike`. */
function filesOf({ names: [lookalike, , second, third], isAligned, margin, lineEnd, mark }, first) {
  const [a, b, c] = [first, second, third].map((name) => codeSpan(name, true));
  const [inList, other] = [first, second].map((name) => codeSpan(name, false));
  const grid = (...rows) => (isAligned ? `${aligned(rows)}\n` : table(...rows.map((row) => row.join(' | '))));
  const machine = (name, options = '') => `<!-- normark { machine: ${name}, states: S${options} } -->`;
  const isId = /^[\p{L}_]+$/u.test(first);
  const id = isId ? first : /^[a-z -]+$/.test(first) ? first.replace(/[ -]/, '_') : 's1';
  const page = [
    `Once ${lookalike}, 😀.\n\n<!-- normark list: Other -->\n- \`${lookalike}\`\n`,
    '<!-- normark table: S -->',
    grid(['State', 'Notes'], [a, '😀'], [b, codeSpan(lookalike, true)], [c, '']),
    machine('Pairs', `, initial: ${JSON.stringify(first)}`),
    grid(['From', 'To'], [a, `${b}, ${c}`], [`any except ${a}`, a]),
    machine('Matrix', ', layout: matrix'),
    grid(['From', a, b, c], [a, '', 'yes', 'yes'], [b, 'yes', '', '']),
    machine('Events', ', layout: events'),
    grid(['State', 'go', 'stop'], [a, b, c], [b, a, '-']),
    machine('Arrows'),
    grid(['Move', 'Notes'], [`${b} → ${a} → ${c}`, 'why']),
    machine('Listed'),
    `- ${inList} → ${other}: 😀\n- ${other} → ${inList}\n`,
    machine('Drawn'),
    `\`\`\`mermaid\nstateDiagram-v2\n  state "${second}" as y\n  y --> ${id} : go\n  ${id} --> y`,
    `${isId ? '' : `  state "${first}" as ${id}\n`}\`\`\`\n`,
    '<!-- normark { table: T, columns: { Key: S, Next: "S[]" } } -->',
    grid(['Key', 'Next'], [a, `${b}, ${a}`]),
    '<!-- normark { classifier: C, columns: { In: T, Out: S } } -->',
    grid(['In', 'Out'], [a, a]),
    '<!-- normark schema: F -->',
    grid(['Field', 'Type', 'Default'], ['state', 'S', a]),
    `<!-- normark { data: D, conforms: F } -->\n\`\`\`json\n{ "state": ${JSON.stringify(first)} }\n\`\`\`\n`,
  ].join('\n');
  const cases = `cases:\n  - { name: ${lookalike}, machine: Pairs, path: [${first}, ${second}] }\n`;
  const stored = (text, lead) => mark + text.replace(/^(?=[\s\S])/gm, lead).replaceAll('\n', lineEnd);
  return { 'a.md': stored(page, margin), 'fixtures/a.cases.yaml': stored(cases, ''), 'normark.yaml': '' };
}

test('a rename gives the files that the new name would have had, and renaming back gives the same bytes', () =>
  fc.assert(
    fc.asyncProperty(projects, async (choice) => {
      const [old, fresh] = choice.names;
      const folder = scratch(filesOf(choice, old));
      for (const [from, to] of [
        [old, fresh],
        [fresh, old],
      ]) {
        const { diagnostics } = await rename(folder, `S.${from}`, to);
        assert.equal(
          diagnostics,
          [],
          diagnostics.map(({ source, message }) => `${source}: ${message}`).join('\n'),
        );
        for (const [path, text] of Object.entries(filesOf(choice, to)))
          assert.fixture(folder.read(path), text);
      }
    }),
    { ...settings(10), endOnFailure: true, includeErrorInReport: true },
  ));

test.run();
