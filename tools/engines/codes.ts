import { GRAPH_CODES } from './graph/codes.js';
import { WORK_CODES } from './work/codes.js';

/** Apart from the registry, since every finding needs the catalogue, and the engines make findings. */
export const ENGINE_CODES = { ...WORK_CODES, ...GRAPH_CODES } as const;
