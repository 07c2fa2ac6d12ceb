import { COLOURS, declared, type Examples, lines } from './example.js';

export const RENAME_EXAMPLES = {
  'rename-refused': {
    remedy: 'Choose another name. A rename never merges two names into one.',
    files: { 'normark.yaml': '', 'docs/rules.md': COLOURS },
    commands: ['normark rename Colour.red green'],
  },
  'rename-unsafe': {
    remedy:
      'Change the place that it names, or choose another name. Here a case relies on `lost` being no state.',
    files: {
      'normark.yaml': '',
      'docs/rules.md': declared('machine: Order', 'From | To', '`open` | `sent`'),
      'fixtures/order.cases.yaml': lines(
        'cases:',
        '  - { name: nothing is lost, machine: Order, path: [open, lost], expect: state-unknown }',
      ),
    },
    commands: ['normark rename Order.sent lost'],
  },
  'rename-unfinished': {
    remedy: 'Run the same rename again. To give it up, restore the files and delete `.normark-rename.json`.',
    files: {
      'normark.yaml': '',
      'docs/rules.md': COLOURS,
      '.normark-rename.json': lines(
        '{ "target": { "definition": "Colour", "member": "red" }, "newName": "crimson", "files": [] }',
      ),
    },
    commands: ['normark check'],
  },
  'rename-partial': {
    remedy:
      'Edit the issues that hold the old name. Receipts keep it, so first finish the items that are under way.',
    files: {},
    commands: ['normark init --preset work', 'normark rename WorkState.needs-input waiting'],
  },
} satisfies Examples;
