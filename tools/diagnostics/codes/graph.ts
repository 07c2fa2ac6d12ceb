import type { CatalogueEntry } from './entry.js';

export const GRAPH_CODES = {
  'graph-version-stale': { level: 'error', meaning: 'A proposal was made for another version of the graph.' },
} as const satisfies Record<string, CatalogueEntry>;
