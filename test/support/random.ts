import fc from 'fast-check';

/** Seeded, so that a failure repeats. SEED and RUNS allow a longer hunt. */
export function settings(runs) {
  return { seed: Number(process.env.SEED ?? 20_260_101), numRuns: Number(process.env.RUNS ?? runs) };
}

/** Pieces that open, close or confuse Markdown's blocks. */
export const FRAGMENTS = [
  ...[
    '',
    '',
    '',
    '',
    'Plain prose.',
    'More *prose* here',
    '# Title',
    '## Two words',
    '## With `code`',
    'Setext\n===',
    '---',
    '***',
  ],
  ...[
    '```',
    '```yaml',
    '  ```',
    '    ```',
    '~~~',
    '````',
    '> ```',
    '- ```',
    'a: 1',
    '    indented',
    '\ttabbed',
  ],
  ...['- item', '- `a`', '  - inner', '1. first', '  continued', '> quoted', '>', '> # Quoted title'],
  ...[
    '| a | b |\n|---|---|\n| 1 | 2 |',
    '| 3 | 4 |',
    'x | y',
    '|---|---|',
    'one\n:-',
    '| [ref] | [^n] |\n|-|-|',
  ],
  ...[
    '[ref]: other.md#top',
    '[ref] and [two words]',
    '[two\nwords]: <a b.md>',
    '[^n]: A note',
    '[link](a.md "t")',
    '![i](i.png)',
  ],
  ...[
    '<!--',
    '-->',
    '<!-- plain -->',
    '<div>',
    '</div>',
    '<pre>',
    '</pre>',
    '<?php',
    '?>',
    '<a name="x"></a>',
    '<<<<<<< HEAD',
    '>>>>>>> other',
  ],
  ...[
    '<!-- normative -->',
    '<!-- normark table: A -->',
    '<!-- normark list: B -->',
    '<!-- normark region: A -->',
    '<!-- /normark -->',
  ],
];

export const markdown = fc
  .array(fc.tuple(fc.constantFrom(...FRAGMENTS), fc.constantFrom('\n', '\n\n', '\n\n')), {
    maxLength: 30,
    size: 'max',
  })
  .map((parts) => parts.flat().join(''));

const AWKWARD = [
  '|',
  '`',
  '``',
  '\\',
  '-->',
  '<!--',
  '<b>',
  '*',
  '_',
  '[',
  ']',
  '(',
  ')',
  '&amp;',
  '#',
  '~',
  '$',
  '>',
  '-',
  '1.',
  '!',
  ':',
  '"',
  "'",
  ' ',
  'a',
  'é',
  '字',
  '\n',
];
export const awkwardText = fc
  .array(fc.constantFrom(...AWKWARD), { minLength: 1, maxLength: 8 })
  .map((parts) => parts.join(''));
