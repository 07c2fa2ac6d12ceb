import type { CatalogueEntry } from './entry.js';

export const OUTPUT_CODES = {
  'pack-unregistered': { level: 'error', meaning: 'A corpus-visible document is in no pack.' },
  'pack-oversized': { level: 'error', meaning: 'A pack is larger than its size limit.' },
  'pack-shows-hidden': {
    level: 'warning',
    meaning: 'A mirrored region shows text from a page that is not corpus-visible.',
  },
  'link-broken': { level: 'warning', meaning: 'A relative link or anchor leads nowhere.' },

  'output-stale': { level: 'error', meaning: 'A generated file or region differs from its source.' },
  'output-missing': { level: 'error', meaning: 'A generated file is absent.' },
  'output-orphan': { level: 'error', meaning: 'A generated file no longer has a source.' },
  'output-foreign': {
    level: 'fatal',
    meaning: 'A file that normark did not write stands where an output belongs.',
  },
  'output-conflict': { level: 'fatal', meaning: 'Two outputs would have one path.' },
  'write-failed': { level: 'fatal', meaning: 'A file could not be written or removed.' },
} as const satisfies Record<string, CatalogueEntry>;
