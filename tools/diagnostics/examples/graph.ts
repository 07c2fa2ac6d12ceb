import type { Examples } from './example.js';

export const GRAPH_EXAMPLES = {} satisfies Examples;
