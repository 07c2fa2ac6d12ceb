import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { isFatal } from '../../tools/diagnostics/diagnostic.js';
import { decode } from '../../tools/project/text-file.js';
import { compiled } from '../support/compile.js';
import { settings } from '../support/random.js';

const NAMES = ['open', 'reopen', 'in_review', 'on hold', 'été', '待機', '🚀go', 'a|b', 'r&d', '404'];
const NOISE = [
  '',
  '😀 👩‍👩‍👧',
  'a \\| b',
  '&amp; &#128512;',
  '`x \\| y` open',
  '\\*  \t *open*',
  '[open](open.md)',
];
const MARKS = [
  (name) => `\`${name}\``,
  (name) => `\`\` ${name} \`\``,
  (name) => `**\`${name}\`**`,
  (name) => `[\`${name}\`](open.md "open")`,
  (name) => `<code>${name}</code>`,
  (name) => `<!-- open -->${name}`,
  (name) => name.replace(/[&_]/, (sign) => (sign === '&' ? '&amp;' : '\\_')),
];

const pages = fc.record({
  names: fc.shuffledSubarray(NAMES, { minLength: 3, maxLength: 3 }),
  choices: fc.infiniteStream(fc.nat(1000)),
  margin: fc.constantFrom('', '> ', '>', '> > ', '  '),
  lineEnd: fc.constantFrom('\n', '\r\n'),
  mark: fc.constantFrom('', '\ufeff'),
});

/** A page with a definition of each kind, and how many times it writes a member of `S`. */
function pageOf({ names, choices, margin, lineEnd, mark }) {
  const pick = (options) => options[choices.next().value % options.length];
  let written = 0;
  const counted = (text) => {
    written += 1;
    return text;
  };
  // Outside a code span, a pipe would part two names.
  const marksFor = (name) => (name.includes('|') ? MARKS.slice(0, 5) : MARKS);
  const [a, b, c] = names.map((name) => () => counted(pick(marksFor(name))(name).replace('|', '\\|')));
  const [code, otherCode] = names.map((name) => () => counted(`\`${name.replace('|', '\\|')}\``));
  const quoted = (name) => counted(pick([`"${name}"`, `'${name}'`]));
  const list = (...items) => items.join(pick([', ', ' (😀), ', '<br>', '  or  ']));
  const row = (...cells) => `|${cells.map((cell) => `${pick([' ', '   '])}${cell} `).join('|')}|`;
  const table = (header, ...rows) => [
    row('Notes', ...header),
    `|-${'|-'.repeat(header.length)}|`,
    ...rows.map((cells) => row(pick(NOISE), ...cells)),
    '',
  ];
  const lines = [
    '<!-- normark { table: S, key: Name } -->',
    ...table(['Name'], [a()], [b()], [c()], [counted('drawn')]),
    `<!-- normark { machine: Pairs, aliases: { 😀: [] }, states: S, initial: ${quoted(names[0])} } -->`,
    ...table(['From', 'To'], [a(), list(code(), otherCode())], [`any except ${code()}`, c()]),
    '<!-- normark { machine: Arrows, states: S } -->',
    ...table(['Move'], [`${a()} → ${b()} --&gt; ${c()}`]),
    '<!-- normark { machine: Matrix, states: S, from: From, layout: matrix } -->',
    ...table(['From', a(), b()], [a(), '', '✅'], [c(), '✅', '']),
    '<!-- normark { machine: Listed, states: S, matches: Pairs } -->',
    `- ${otherCode()} → ${code()} on pay: 😀`.replaceAll('\\|', '|'),
    `- ${code()} → {${otherCode()}, ${code()}}`.replaceAll('\\|', '|'),
    '',
    '<!-- normark { machine: Drawn, states: S, matches: { source: Listed, subset: true } } -->',
    ...['```mermaid', 'stateDiagram-v2', `  state "${counted(names[0])}" as x`],
    ...[`  state "${counted(names[1])}" as y`, '  state 😀 {', `    x --> ${counted('drawn')} : 😀`, '  }'],
    ...[`  y-->${counted('drawn')}:::hot`, `  class 😀, ${counted('drawn')} hot`],
    ...[`  note left of ${counted('drawn')} : open`, '```'],
    '<!-- normark { machine: Clauses, states: S } -->',
    ...table(
      ['From', 'To'],
      [`${code()}¹`, `→ ${otherCode()} on 😀, → ${code()} if open`],
      [`any non-${code()}`, c()],
    ),
    '<!-- normark { table: T, key: Key, columns: { Key: S, Others: "Pairs[]" } } -->',
    ...table(['Key', 'Others'], [a(), `${b()}, ${c()}`]),
    '<!-- normark { classifier: C, inputs: In, columns: { In: S, Out: S } } -->',
    ...table(['In', 'Out'], [`${code()} or ${otherCode()}`, c()]),
    '<!-- normark schema: F -->',
    ...table(['Field', 'Type'], ['**`😀?`**', 'string \\| `F[]`'], ['s', '"😀" \\| S']),
    '<!-- normark { data: D, conforms: F } -->',
    ...['```yaml', `{ 😀: x, s: ${quoted(names[1])} }`, '```'],
  ];
  return { stored: mark + lines.map((line) => margin + line).join(lineEnd), written };
}

test('the text at the place of every occurrence is its name, and none is missed', () => {
  fc.assert(
    fc.property(pages, (page) => {
      const { stored, written } = pageOf(page);
      const { model, findings } = compiled(decode('a.md', Buffer.from(stored)).value.text);
      assert.equal(findings.filter(isFatal), [], stored);
      const lines = stored.replace('\ufeff', '').split(page.lineEnd);
      const occurrences = model.occurrences();
      for (const { definition, member, place } of occurrences) {
        const text = lines[place.line - 1].substr(place.column - 1, place.length);
        assert.is(text.replace('\\', '').replace('&amp;', '&'), member ?? definition, stored);
      }
      assert.is(
        occurrences.filter(({ definition, member, category }) => definition === 'S' && member && !category)
          .length,
        written,
        stored,
      );
    }),
    settings(60),
  );
});

test.run();
