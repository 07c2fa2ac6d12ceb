import { COLOURS, checked, declared, type Examples, lines } from './example.js';

const SIZES = lines('| Size |', '| --- |', '| small |');

export const DEFINITION_EXAMPLES = {
  'declaration-invalid': checked(
    'Correct the comment. `normark scan FILE` prints a valid one for each table.',
    declared('tabel: Size', 'Size', 'small'),
  ),
  'definition-missing': checked(
    'Put the declaration directly above its block. Under `define`, correct `doc` or `heading`.',
    lines('# Sizes', '', SIZES),
    { 'normark.yaml': lines('define:', '  - { table: Size, doc: docs/rules.md, heading: Weights }') },
  ),
  'definition-ambiguous': checked(
    'Pick one block with `nth`, which counts from 1, or with `startsWith`.',
    lines('# Sizes', '', SIZES, '| Width |', '| --- |', '| narrow |'),
    { 'normark.yaml': lines('define:', '  - { table: Size, doc: docs/rules.md, heading: Sizes }') },
  ),
  'definition-duplicate': checked('Rename one of them. A name is unique in the whole project.', COLOURS, {
    'docs/more.md': COLOURS,
  }),
  'definition-empty': checked('Add a row, or remove the declaration.', declared('table: Size', 'Size')),
  'name-clash': checked(
    'Rename one definition, or move it to another document. Both of these would export `SIZE_VALUES`.',
    lines(
      declared('table: Size', 'Size', 'small'),
      '<!-- normark data: SizeValues -->',
      '```json',
      '[]',
      '```',
    ),
  ),
  'reference-unknown': checked(
    'Correct the name, or declare what it refers to. It may stand in any document.',
    declared('machine: Door, states: DoorState', 'From | To', 'open | shut'),
  ),
  'table-broken': checked(
    'Remove the blank line or the merge markers, and give the header and the dashes the same number of cells.',
    lines(declared('table: Size', 'Size | Grams', 'small | 100'), '| large | 900 |'),
  ),
  'row-ragged': checked(
    'Give the row as many cells as the header. A pipe inside a cell is written `\\|`, even in a code span.',
    declared('table: Operator', 'Name | Sign', 'or | `a | b`'),
  ),
  'column-missing': checked(
    'Spell the header as the table does.',
    declared('table: Size, key: Name', 'Size | Grams', 'small | 100'),
  ),
  'key-duplicate': checked(
    'Merge the two rows, or rename one.',
    declared('table: Size', 'Size | Grams', 'small | 100', 'small | 150'),
  ),
  'cell-unreadable': checked(
    'Write the value itself, in a code span if Markdown would alter it. In a machine, `aliases` gives a phrase its states.',
    declared('machine: Door', 'From | To', '`open` | `shut`', '`shut` | whatever it was before'),
  ),
  'cell-altered': checked(
    'Put the text in a code span, so that readers see what is compiled.',
    declared('table: Field', 'Field | Holds', 'tags | Array<string>'),
  ),
  'cell-assumed': checked(
    'Check the reading with `normark inspect NAME`, then settle it as the help says. Here, `states` would.',
    declared('machine: Bug', 'From | To', 'Open | Closed (fixed)', 'Open | Closed (duplicate)'),
  ),
  'column-unread': checked(
    'If the words are only for people, list the header, or the text of the cell, under `prose`.',
    declared('schema: Page', 'Field | Required | Constraints', 'slug | yes | Short and polite'),
  ),
  'required-assumed': checked(
    'Add a Required column, or set `optional` to `none`, `all` or a list of fields.',
    declared('schema: Server', 'Field | Type', 'port | integer'),
  ),
  'column-untyped': checked(
    'Type the column: `columns: { "*": boolean }` types all but the key. `string` keeps the text.',
    declared('table: Action', 'Action | Guest', 'read | Yes', 'purge | No'),
  ),
  'table-undeclared': checked(
    'Declare the table, or put `<!-- normark ignore -->` above it.',
    `${lines('<!-- normative -->', '', '# Sizes', '')}${SIZES}`,
  ),
} satisfies Examples;
