import type { Range } from '../../data/source.js';

/** One place to rewrite, in the text of its file. */
export interface Use {
  readonly range: Range;
  /** The name that is meant there. What is written may be escaped, or in another letter case. */
  readonly from: string;
  readonly to: string;
  /** Whether the name is defined there, and not in a list elsewhere. */
  readonly isDefinition: boolean;
}
