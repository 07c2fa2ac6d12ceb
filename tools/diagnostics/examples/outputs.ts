import { COLOURS, checked, type Examples, lines } from './example.js';

export const OUTPUT_EXAMPLES = {
  'pack-unregistered': checked(
    'Include the document in a pack, or remove `corpus_visible` from it.',
    lines('---', 'corpus_visible: true', '---', '# Rules'),
  ),
  'pack-oversized': checked('Include fewer documents, or raise `maxBytes`.', COLOURS, {
    'normark.yaml': lines('packs:', '  agents: { include: docs/*.md, maxBytes: 10 }'),
  }),
  'pack-shows-hidden': checked(
    'Remove the region, or move what it shows to a page that may be mirrored.',
    lines('<!-- normark region: Colour -->', '<!-- /normark -->'),
    {
      'docs/private.md': lines('---', 'corpus_visible: false', '---', COLOURS),
      'normark.yaml': lines('packs:', '  agents: { include: docs/*.md }'),
    },
  ),
  'link-broken': checked(
    'Correct the path or the anchor. Letter case counts, as it does on GitHub.',
    lines('<!-- normative -->', '', 'See [the states](states.md).'),
  ),
  'output-stale': {
    ...checked('Run `normark generate`. Make edits in the document, never in its output.', COLOURS),
    commands: ['normark generate', "echo '- blue' >> docs/rules.md", 'normark check'],
  },
  'output-missing': checked('Run `normark generate`, and commit what it writes.', COLOURS),
  'output-orphan': {
    ...checked('Run `normark generate`, which removes it.', COLOURS),
    commands: ['normark generate', 'mv docs/rules.md docs/colours.md', 'normark check'],
  },
  'output-foreign': checked(
    'Move your file, or choose another folder with `generated`. It is never overwritten.',
    COLOURS,
    { 'generated/rules.ts': lines('export const mine = true;') },
  ),
  'output-conflict': checked(
    'Rename one document. A leading docs/ is dropped from the path of an output.',
    COLOURS,
    {
      'rules.md': lines('<!-- normark list: Size -->', '- small'),
    },
  ),
  'write-failed': {
    ...checked('Clear the cause that the message names, and run `normark generate` again.', COLOURS),
    commands: ['touch generated', 'normark generate'],
  },
} satisfies Examples;
