import type { CatalogueEntry } from './entry.js';

export const SOURCE_CODES = {
  'region-unclosed': {
    level: 'fatal',
    meaning: 'A region has no end marker, or runs on into text that is not generated.',
  },
  'region-invalid': {
    level: 'fatal',
    meaning: 'A region cannot be filled as declared, or holds a definition.',
  },
  'source-missing': { level: 'fatal', meaning: 'A named file, export, definition or pack does not exist.' },
  'source-unreadable': {
    level: 'fatal',
    meaning: 'A declaration in the code is computed, malformed or of an unusable shape.',
  },
  'code-uncompared': { level: 'warning', meaning: 'A part of a table or of its code could not be compared.' },
  'code-drift': { level: 'error', meaning: 'Hand-written code and its table disagree.' },
} as const satisfies Record<string, CatalogueEntry>;
