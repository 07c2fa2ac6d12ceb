import type { CatalogueEntry } from './entry.js';

export const DEFINITION_CODES = {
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
    meaning: 'A cell is read one way, and may mean another.',
  },
  'column-unread': {
    level: 'warning',
    meaning: 'Nothing enforces a column of a field table, or a cell of it.',
  },
  'required-assumed': { level: 'warning', meaning: 'A field table does not say which fields are required.' },
  'column-untyped': { level: 'warning', meaning: 'A column of yes and no is generated as text.' },
  'table-undeclared': { level: 'warning', meaning: 'A normative document has a table with no declaration.' },
} as const satisfies Record<string, CatalogueEntry>;
