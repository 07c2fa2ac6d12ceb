import { COLOURS, checked, type Examples, lines } from './example.js';

export const PROJECT_EXAMPLES = {
  'usage-invalid': {
    remedy: '`normark --help` lists the commands, and `normark COMMAND --help` the flags of one.',
    files: {},
    commands: ['normark check --only spelling'],
  },
  'config-missing': {
    remedy: "Run `normark init` at the project's root, or create an empty normark.yaml there.",
    files: {},
    commands: ['normark check'],
  },
  'config-invalid': checked(
    'Correct the key or value. An unknown key is refused, because a misspelt one would turn a check off.',
    COLOURS,
    { 'normark.yaml': lines('fixture: cases/*.yaml') },
  ),
  'git-failed': {
    remedy:
      'Run the command in a git repository, with git on the PATH. A shallow clone must fetch a revision first.',
    files: {},
    commands: ['mv .git moved', 'normark check --staged'],
  },
  'index-unmerged': {
    remedy: 'Resolve each conflict, then `git add` the file.',
    files: {},
    commands: [
      'git checkout -b theirs && echo theirs > a.md && git add a.md && git commit -m theirs',
      'git checkout - && echo ours > a.md && git add a.md && git commit -m ours',
      'git merge theirs || true',
      'normark check --staged',
    ],
  },
  'ignored-unknown': {
    remedy:
      'Install git, or mend what `git status` complains of. In a container, that is often the `safe.directory` setting.',
    files: { 'normark.yaml': '', 'notes.md': lines('# Notes') },
    commands: ['echo damaged > .git/index', 'normark check'],
  },
  'revision-unreadable': {
    remedy: 'Compare with a revision at which `normark check` passed. Here the committed list is empty.',
    files: { 'normark.yaml': '', 'rules.md': lines('<!-- normark list: Colour -->') },
    commands: ['git add . && git commit -m rules', "echo '- red' >> rules.md", 'normark diff HEAD'],
  },
  'revision-unconfigured': {
    remedy:
      'Nothing, if this change brings normark in. If it moves the project and renames every definition, do one at a time.',
    files: { 'normark.yaml': '', 'rules.md': COLOURS },
    commands: ['normark diff HEAD'],
  },
  'accept-unused': {
    remedy: 'Correct the name or, once the break has been merged, remove it.',
    files: { 'normark.yaml': '', 'rules.md': COLOURS },
    commands: ['git add . && git commit -m rules', 'normark diff HEAD --accept Colour'],
  },
  'extension-unknown': {
    remedy:
      'If the file is Markdown, end its name in .md. Other formats, such as reStructuredText, are not read.',
    files: { 'rules.rst': lines('Colours', '=======') },
    commands: ['normark scan rules.rst'],
  },
  'comment-misplaced': checked(
    'Here four spaces make the comment indented code. Remove them or, if it is an example, put it in a code fence.',
    lines('    <!-- normark list: Colour -->', '    - red'),
  ),
  'documents-missing': {
    remedy: 'Put the documents at the top of the project or under docs/, or say where they are with `docs`.',
    files: { 'normark.yaml': '', 'handbook/rules.md': COLOURS },
    commands: ['normark check'],
  },
  'glob-unmatched': checked(
    'Correct or remove the pattern. After a rename, it would otherwise check nothing and pass.',
    COLOURS,
    { 'normark.yaml': lines('docs: doc/*.md') },
  ),
  'file-unreadable': {
    remedy: 'Mend the link or the permissions, or leave the file out with a `!` pattern.',
    files: { 'normark.yaml': '' },
    commands: ['ln -s nowhere.md rules.md', 'normark check'],
  },
  'encoding-invalid': {
    remedy: 'Save the file as UTF-8. This one is Latin-1.',
    files: { 'normark.yaml': '' },
    commands: ["printf '# Caf\\351\\n' > rules.md", 'normark check'],
  },
  'path-outside': checked(
    'Move the file into the project, or the configuration to a folder above both.',
    lines('<!-- normark region: ../shared/errors.ts#ERRORS -->', '<!-- /normark -->'),
  ),
  'limit-exceeded': {
    remedy: 'Split or flatten the input, or leave it out with a `!` pattern. A document may have 2 MB.',
    files: { 'normark.yaml': '' },
    commands: ['yes words | head -c 3000000 > rules.md', 'normark check'],
  },
  'syntax-invalid': checked(
    'Correct the syntax at the place shown. Here a bracket is never closed.',
    lines('<!-- normark data: Ports -->', '```json', '[80, 443', '```'),
  ),
  'value-ambiguous': checked(
    'Put the value in quotes. YAML would drop the leading zero here.',
    lines('<!-- normark data: Release -->', '```yaml', 'commit: 0123456', '```'),
  ),
} satisfies Examples;
