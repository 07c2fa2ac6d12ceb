import type { CatalogueEntry } from './entry.js';

export const RENAME_CODES = {
  'rename-refused': {
    level: 'fatal',
    meaning: 'The new name is taken or invalid, or the old one is unclear.',
  },
  'rename-unsafe': { level: 'fatal', meaning: 'A rename would change a rule, or cause an error.' },
  'rename-unfinished': { level: 'fatal', meaning: 'A rename was interrupted, and has not been finished.' },
  'rename-partial': {
    level: 'warning',
    meaning: 'An engine has stored the old name where a rename cannot reach.',
  },
} as const satisfies Record<string, CatalogueEntry>;
