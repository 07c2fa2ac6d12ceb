import type { Span } from '../../diagnostics/diagnostic.js';
import type { Interval } from '../cells/interval.js';
import type { Column, DefinitionBase, Scalar } from '../definition.js';

export interface Input extends Column {
  /** For a column with ranges, the numbers that they start and end at. */
  readonly values: readonly Scalar[];
  /** Whether it takes values beyond those listed. */
  readonly open: boolean;
  /** Present if some cell is a range: the numbers that the input takes. */
  readonly scale?: 'integer' | 'number';
  readonly unit?: string;
}

/** The values and ranges that match, or nothing if all values do. */
export type Condition = readonly (Scalar | Interval)[] | undefined;

/** Among the remarks of a rule, what stands in parentheses after its result. */
export const RESULT_NOTE = 'note on the result';

export interface Rule {
  /** One for each input. */
  readonly when: readonly Condition[];
  readonly result: Scalar;
  /** By property, the words of its row that decide nothing, so that `diff` can still compare them. */
  readonly remarks?: Readonly<Record<string, string>>;
  /** The row or, in a grid, the cell. */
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
