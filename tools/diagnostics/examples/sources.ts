import { COLOURS, checked, type Examples, lines } from './example.js';

function region(source: string): string {
  return lines(`<!-- normark region: ${source} -->`, '<!-- /normark -->');
}

export const SOURCE_EXAMPLES = {
  'region-unclosed': checked(
    'Put `<!-- /normark -->` after the region. Without it, there is no telling where your own text starts again.',
    lines(COLOURS, '<!-- normark region: Colour -->'),
  ),
  'region-invalid': checked(
    'Choose an `as` that suits the source, and keep declarations outside regions. Only a machine has a diagram.',
    lines(COLOURS, '<!-- normark { region: Colour, as: diagram } -->', '<!-- /normark -->'),
  ),
  'source-missing': checked(
    "Correct the name. A path starts at the configuration's folder, not at the document's.",
    region('src/errors.ts#ERRORS'),
  ),
  'source-unreadable': checked(
    'Write a literal. Your code is read, never run.',
    region('src/errors.ts#ERRORS'),
    { 'src/errors.ts': lines('export const ERRORS = loadErrors();') },
  ),
  'code-uncompared': checked(
    'Write a literal on both sides, or leave the column out of `values`.',
    lines(
      '<!-- normark { table: Limit, matches: { source: src/limits.ts#LIMITS, values: { Most: "." } } } -->',
      '| Limit | Most |',
      '| --- | --- |',
      '| workers | 4 |',
    ),
    { 'src/limits.ts': lines('export const LIMITS = { workers: countCores() };') },
  ),
  'code-drift': checked(
    'Change the code or the table, or import the generated module in place of the hand-written copy.',
    lines('<!-- normark { list: Colour, matches: src/colour.ts#Colour } -->', '- red', '- green'),
    { 'src/colour.ts': lines("export type Colour = 'red' | 'blue';") },
  ),
} satisfies Examples;
