import type { Engine } from './engine.js';
import { graphEngine } from './graph/engine.js';
import { workEngine } from './work/engine.js';

export * as graph from './graph/api.js';
export * as work from './work/api.js';

export const ENGINES: readonly Engine[] = [workEngine, graphEngine];
