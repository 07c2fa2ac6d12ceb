import type { Locate } from '../../data/read.js';
import type { Mapping } from '../../data/source.js';
import type { Finding } from '../../diagnostics/diagnostic.js';

/** Runs a case that drives an engine rather than one definition. */
export type EngineCase = (written: Mapping, locate: Locate) => Promise<readonly Finding[]>;
