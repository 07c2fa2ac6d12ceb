import type { Span } from '../../diagnostics/diagnostic.js';
import type { Column, DefinitionBase, Scalar } from '../definition.js';

export interface Input extends Column {
  readonly values: readonly Scalar[];
  /** Whether it takes values beyond those listed. */
  readonly open: boolean;
  /** The definition that its values are members of. */
  readonly valuesFrom?: string;
}

export interface Rule {
  /** For each input, the values that match, or nothing if all do. */
  readonly when: readonly (readonly Scalar[] | undefined)[];
  readonly result: Scalar;
  readonly span: Span;
}

export interface ClassifierDefinition extends DefinitionBase {
  readonly kind: 'classifier';
  readonly inputs: readonly Input[];
  readonly resultHeader: string;
  /** The definition that its results are members of. */
  readonly resultsFrom?: string;
  readonly rules: readonly Rule[];
  /** Whether some rule is known to match every input. */
  readonly total: boolean;
}
