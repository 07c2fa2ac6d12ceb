import type { DependencyEffect } from '../../../../../generated/spec/work-payload.js';
import type { WorkLock } from '../../../../../generated/spec/work-payload.schemas.js';
import type { Locate } from '../../../../data/read.js';
import { isList, type Mapping, type Value } from '../../../../data/source.js';
import type { Scope, ScopeEntries } from '../../../scope/scope.js';
import type { IssueReference } from '../export/reference.js';
import { hashOf } from '../hash.js';

export interface Dependency {
  readonly kind: string;
  readonly effect: DependencyEffect;
  readonly target: IssueReference;
  readonly note: string;
  /** Its position in the payload's list. */
  readonly index: number;
}

/** As much as could be read, even of a payload with faults: its lock and its parent still matter to other items. */
export interface Payload {
  readonly fields: Mapping;
  readonly locate: Locate;
  readonly parent?: IssueReference;
  readonly dependencies: readonly Dependency[];
  /** Whether it may have dependencies beyond those. */
  readonly hasUnreadDependencies: boolean;
  readonly entries: Required<ScopeEntries>;
  readonly scope: Scope;
  readonly lock?: WorkLock;
  readonly priority?: number;
}

/** The texts in a list field. */
export function textsOf(value: Value | undefined): string[] {
  return (isList(value) ? value : [value]).filter((entry) => typeof entry === 'string');
}

export function payloadHash(payload: Payload | undefined): string {
  return hashOf({ ...payload?.fields, lock_lease: undefined });
}
