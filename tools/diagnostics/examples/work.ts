import type { Examples } from './example.js';

export const WORK_EXAMPLES = {} satisfies Examples;
