import type { CatalogueEntry } from './entry.js';

export const WORK_CODES = {
  'dependency-cycle': { level: 'error', meaning: 'Items or nodes wait for each other, so none can finish.' },
  'scope-invalid': {
    level: 'error',
    meaning: 'A scope entry is not a path, glob or domain inside the repository.',
  },
  'scope-outside': { level: 'error', meaning: 'A path lies outside the scope that should contain it.' },
} as const satisfies Record<string, CatalogueEntry>;
