import type { Locate } from '../../../../data/read.js';
import type { Value } from '../../../../data/source.js';
import type { Finding } from '../../../../diagnostics/diagnostic.js';

/** A payload as it stands in an issue, before it is checked. */
export interface WrittenPayload {
  readonly value: Value;
  readonly locate: Locate;
}

export interface PayloadSearch {
  /** More than one is a fault, but each may still hold a lock. */
  readonly found: readonly WrittenPayload[];
  readonly findings: readonly Finding[];
}
