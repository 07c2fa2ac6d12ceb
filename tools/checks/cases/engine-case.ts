import type { Model, Part } from '../../compile/model.js';
import type { Locate } from '../../data/read.js';
import type { Mapping } from '../../data/source.js';
import type { Finding, Result } from '../../diagnostics/diagnostic.js';
import type { Rules } from '../../work/rules/rules.js';

export interface CaseContext {
  readonly model: Model;
  /** The project's own work rules, if it has any. */
  readonly workRules?: Result<Rules>;
  /** For `coverage`: collects what the passing cases depend on. Engine cases add nothing, and are then not run. */
  readonly exercised?: Set<Part>;
}

/** A case that drives an engine rather than one definition. List a new kind in `cases.ts`. */
export type EngineCase = (written: Mapping, locate: Locate, context: CaseContext) => readonly Finding[];
