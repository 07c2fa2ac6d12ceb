import type { CatalogueEntry } from './entry.js';

export const VALUE_CODES = {
  'type-unknown': { level: 'fatal', meaning: 'A field or column has a type that cannot be read.' },
  'field-missing': { level: 'error', meaning: 'A value lacks a required field.' },
  'field-invalid': { level: 'error', meaning: 'A value has the wrong type, or is not one of those allowed.' },
  'field-unknown': { level: 'error', meaning: 'A value has a field that its schema lacks.' },
  'number-shortened': { level: 'warning', meaning: 'YAML drops the last zero of what may be a version.' },
  'rule-gap': { level: 'warning', meaning: 'Some input matches no row of a classifier.' },
  'rule-shadowed': { level: 'warning', meaning: 'A classifier row can never win.' },
  'rule-overlap': { level: 'warning', meaning: 'The ranges of two classifier rows cross.' },
  'rule-unchecked': { level: 'warning', meaning: 'A classifier has too many combinations to search.' },

  'fixture-invalid': { level: 'fatal', meaning: 'A case file or case is malformed.' },
  'fixture-failed': { level: 'error', meaning: 'A case did not end as it expects.' },
  'row-unexercised': { level: 'warning', meaning: 'No case depends on a move, a rule or a field.' },
  'row-assumed': {
    level: 'warning',
    meaning: 'A move counts as exercised only because a case names no events.',
  },
  'coverage-low': { level: 'error', meaning: 'Coverage is below the percentage that `--min` asks for.' },
} as const satisfies Record<string, CatalogueEntry>;
