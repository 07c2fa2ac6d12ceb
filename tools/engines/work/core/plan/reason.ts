import type { WorkReason } from '../../../../../generated/spec/work-planning.js';
import type { Path } from '../../../../data/source.js';
import type { Code } from '../../../../diagnostics/catalogue.js';

/** One thing that holds for an item. The rules say which fact it makes true, and which approval lifts it. */
export interface ItemReason {
  readonly code: WorkReason;
  /** Continues a sentence that starts with the item. */
  readonly message: string;
  /** What would remove it, other than an approval. */
  readonly remedy?: string;
  /** What the owner must answer. */
  readonly question?: string;
  /** The other items that it is about. */
  readonly items?: readonly string[];
  /** A path or domain that shows an overlap. */
  readonly witness?: string;
  /** The shared or protected surface that is touched. */
  readonly surface?: string;
  /** The approval that lifts it. */
  readonly gate?: string;
  readonly approved?: boolean;
  /** For a holdup or a dispute: what the approval must name. The reason is then gone, not `approved`. */
  readonly subject?: string;
  /** For a reason that is also a mistake: its diagnostic code, and its place in the payload. */
  readonly mistake?: { readonly code: Code; readonly path?: Path };
}
