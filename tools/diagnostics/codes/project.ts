import type { CatalogueEntry } from './entry.js';

export const PROJECT_CODES = {
  'usage-invalid': { level: 'usage', meaning: 'The command line is wrong.' },
  'config-missing': { level: 'usage', meaning: 'No configuration was found in this folder or above it.' },
  'config-invalid': {
    level: 'usage',
    meaning: 'The configuration is unreadable, or has a wrong key or value.',
  },
  'git-failed': { level: 'usage', meaning: 'Git is absent, or a git command failed.' },

  'index-unmerged': { level: 'fatal', meaning: 'The git index holds an unresolved conflict.' },
  'ignored-unknown': { level: 'warning', meaning: 'Git could not say which files it ignores.' },
  'revision-unreadable': {
    level: 'fatal',
    meaning: 'The rules at the revision to compare with do not compile.',
  },
  'revision-unconfigured': {
    level: 'warning',
    meaning: 'The revision to compare with has no configuration.',
  },
  'accept-unused': { level: 'warning', meaning: 'A name given to `diff --accept` lets nothing through.' },
  'documents-missing': { level: 'fatal', meaning: 'The project has no documents.' },
  'glob-unmatched': { level: 'fatal', meaning: 'A configured pattern matches no file.' },
  'extension-unknown': { level: 'warning', meaning: 'A file that was named is not a Markdown or MDX page.' },
  'comment-misplaced': { level: 'warning', meaning: 'A normark comment stands where it has no effect.' },
  'file-unreadable': { level: 'fatal', meaning: 'A file, folder or symbolic link could not be read.' },
  'encoding-invalid': {
    level: 'fatal',
    meaning: 'A file is neither UTF-8 nor UTF-16 with a byte order mark.',
  },
  'path-outside': { level: 'fatal', meaning: 'A path or symbolic link leads out of the project.' },
  'limit-exceeded': { level: 'fatal', meaning: 'An input is too large or too deeply nested.' },
  'syntax-invalid': { level: 'fatal', meaning: 'YAML, JSON, TOML or MDX does not parse.' },
  'value-ambiguous': { level: 'fatal', meaning: 'A YAML or JSON value would not be read as it was written.' },
} as const satisfies Record<string, CatalogueEntry>;
