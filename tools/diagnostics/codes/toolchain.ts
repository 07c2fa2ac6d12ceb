import type { CatalogueEntry } from './entry.js';

export const TOOLCHAIN_CODES = {
  'usage-invalid': { level: 'usage', meaning: 'The command line is wrong.' },
  'config-missing': { level: 'usage', meaning: 'No configuration was found in this folder or above it.' },
  'config-invalid': {
    level: 'usage',
    meaning: 'The configuration is unreadable, or has a wrong key or value.',
  },
  'git-failed': { level: 'usage', meaning: 'Git is absent, or a git command failed.' },

  'index-unmerged': { level: 'fatal', meaning: 'The git index holds an unresolved conflict.' },
  'revision-unreadable': {
    level: 'fatal',
    meaning: 'The rules at the revision to compare with do not compile.',
  },
  'revision-unconfigured': {
    level: 'warning',
    meaning: 'The revision to compare with has no configuration.',
  },
  'documents-missing': { level: 'fatal', meaning: 'The project has no documents.' },
  'glob-unmatched': { level: 'fatal', meaning: 'A configured pattern matches no file.' },
  'file-unreadable': { level: 'fatal', meaning: 'A file, folder or symbolic link could not be read.' },
  'encoding-invalid': {
    level: 'fatal',
    meaning: 'A file is neither UTF-8 nor UTF-16 with a byte order mark.',
  },
  'path-outside': { level: 'fatal', meaning: 'A path or symbolic link leads out of the project.' },
  'limit-exceeded': { level: 'fatal', meaning: 'An input is too large or too deeply nested.' },
  'syntax-invalid': { level: 'fatal', meaning: 'YAML or JSON does not parse.' },
  'value-ambiguous': { level: 'fatal', meaning: 'A YAML or JSON value would not be read as it was written.' },

  'declaration-invalid': { level: 'fatal', meaning: 'A normark comment is malformed or misplaced.' },
  'definition-missing': { level: 'fatal', meaning: 'A declaration finds no block.' },
  'definition-ambiguous': { level: 'fatal', meaning: 'A declaration finds several blocks.' },
  'definition-duplicate': { level: 'fatal', meaning: 'Two definitions have one name.' },
  'definition-empty': { level: 'fatal', meaning: 'A declared block defines nothing.' },
  'name-clash': { level: 'fatal', meaning: 'Two definitions would export one identifier from one module.' },
  'reference-unknown': {
    level: 'fatal',
    meaning: 'A name refers to no definition or value that fits there.',
  },

  'table-broken': {
    level: 'fatal',
    meaning: 'A table is cut in two, has merge markers, or never became one.',
  },
  'row-ragged': { level: 'fatal', meaning: 'A row has more or fewer cells than the header.' },
  'column-missing': { level: 'fatal', meaning: 'A declaration names a column that the table lacks.' },
  'key-duplicate': { level: 'fatal', meaning: 'A key, field or header stands twice.' },
  'cell-unreadable': { level: 'fatal', meaning: 'A cell has no certain meaning.' },
  'cell-altered': { level: 'warning', meaning: 'Markdown swallows or strikes out part of a text cell.' },
  'cell-assumed': {
    level: 'warning',
    meaning: 'A cell of a transition table is read one way, and may mean another.',
  },
  'table-undeclared': { level: 'warning', meaning: 'A normative document has a table with no declaration.' },

  'layout-ambiguous': {
    level: 'fatal',
    meaning: 'The headers do not settle how a transition table is laid out.',
  },
  'state-unknown': { level: 'fatal', meaning: 'A name is not a state of the machine.' },
  'transition-conflict': { level: 'fatal', meaning: 'One move is both allowed and forbidden.' },
  'transition-forbidden': {
    level: 'fatal',
    meaning: 'A fixture or a work item takes a move that the machine lacks.',
  },
  'terminal-missing': {
    level: 'fatal',
    meaning: 'A wildcard depends on terminal states, and there are none.',
  },
  'terminal-inferred': {
    level: 'warning',
    meaning: 'A wildcard depends on terminal states that nothing declares.',
  },
  'terminal-exit': { level: 'warning', meaning: 'A terminal state has a move to another state.' },
  'state-unreachable': { level: 'warning', meaning: 'No path leads from an initial state to this one.' },
  'state-trap': { level: 'warning', meaning: 'A state is not terminal, and can never reach a goal.' },
  'event-ambiguous': { level: 'warning', meaning: 'One state and event have two targets with no guard.' },

  'type-unknown': { level: 'fatal', meaning: 'A field or column has a type that cannot be read.' },
  'field-missing': { level: 'error', meaning: 'A value lacks a required field.' },
  'field-invalid': { level: 'error', meaning: 'A value has the wrong type, or is not one of those allowed.' },
  'field-unknown': { level: 'error', meaning: 'A value has a field that its schema lacks.' },
  'rule-gap': { level: 'warning', meaning: 'Some input matches no row of a classifier.' },
  'rule-shadowed': { level: 'warning', meaning: 'A classifier row can never win.' },
  'rule-unchecked': { level: 'warning', meaning: 'A classifier has too many combinations to search.' },

  'fixture-invalid': { level: 'fatal', meaning: 'A case file or case is malformed.' },
  'fixture-failed': { level: 'error', meaning: 'A case did not end as it expects.' },
  'row-unexercised': { level: 'warning', meaning: 'No case depends on a move, a rule or a field.' },
  'coverage-low': { level: 'error', meaning: 'Coverage is below the percentage that `--min` asks for.' },

  'region-unclosed': { level: 'fatal', meaning: 'A region has no end marker.' },
  'region-invalid': {
    level: 'fatal',
    meaning: 'A region cannot be filled as declared, or holds a definition.',
  },
  'source-missing': { level: 'fatal', meaning: 'A named file, export, definition or pack does not exist.' },
  'source-unreadable': {
    level: 'fatal',
    meaning: 'An export is computed, malformed or of an unusable shape.',
  },
  'code-drift': { level: 'error', meaning: 'Hand-written code and its table disagree.' },

  'pack-unregistered': { level: 'error', meaning: 'A corpus-visible document is in no pack.' },
  'pack-oversized': { level: 'error', meaning: 'A pack is larger than its size limit.' },
  'link-broken': { level: 'warning', meaning: 'A relative link or anchor leads nowhere.' },

  'output-stale': { level: 'error', meaning: 'A generated file or region differs from its source.' },
  'output-missing': { level: 'error', meaning: 'A generated file is absent.' },
  'output-orphan': { level: 'error', meaning: 'A generated file no longer has a source.' },
  'output-foreign': {
    level: 'fatal',
    meaning: 'A file that normark did not write stands where an output belongs.',
  },
  'output-conflict': { level: 'fatal', meaning: 'Two outputs would have one path.' },
  'write-failed': { level: 'fatal', meaning: 'An output could not be written or removed.' },
} as const satisfies Record<string, CatalogueEntry>;
