import type { Code } from '../../../../diagnostics/catalogue.js';
import { type Finding, finding, wholeFile } from '../../../../diagnostics/diagnostic.js';
import type { Item } from '../backlog/item.js';
import { type Instant, MINUTE } from '../lease.js';
import type { Planning } from '../plan/planning.js';
import type { ItemReason } from '../plan/reason.js';

/** Where the actor works, as far as git tells. */
export interface Checkout {
  readonly branch?: string;
  readonly commit?: string;
  /** A hash of the worktree's path. */
  readonly worktree?: string;
}

export interface ActRequest {
  readonly actor: string;
  /** Keys as typed. */
  readonly evidence: readonly (readonly [key: string, text: string])[];
  readonly checkout: Checkout;
  readonly leaseMinutes?: number;
}

/** All that an act is judged on. */
export interface ActContext extends Omit<ActRequest, 'evidence'> {
  readonly planning: Planning;
  readonly item: Item;
  /** The planner's reasons. A closed issue has none. */
  readonly reasons: readonly ItemReason[];
  /** The actor's evidence, by its normal keys, without blanks. */
  readonly given: ReadonlyMap<string, string>;
}

/** `message` continues a sentence that starts with the item. */
export function objection({ item }: ActContext, code: Code, message: string, help: string): Finding {
  return finding(code, wholeFile(''), `${item.id} ${message}`, help);
}

export function leaseEnd({ planning, leaseMinutes }: ActContext): Instant {
  return planning.now + (leaseMinutes ?? planning.rules.leaseMinutes) * MINUTE;
}
