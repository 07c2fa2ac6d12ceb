import { arrow } from './arrow.js';
import { events } from './events.js';
import type { Layout } from './layout.js';
import { matrix } from './matrix.js';
import { pairs } from './pairs.js';

/** In the order of trying. A matrix goes first because its states may be called "new" or "next". */
export const LAYOUTS: readonly Layout[] = [matrix, pairs, arrow, events];
