import type { WorkLock } from '../../../../../generated/spec/work-payload.schemas.js';
import { isList, isMapping, type Mapping, type Value } from '../../../../data/source.js';
import type { Finding } from '../../../../diagnostics/diagnostic.js';
import { readScope } from '../../../scope/scope.js';
import { mappingOf, textOf } from '../export/fields.js';
import type { Issue } from '../export/issue.js';
import { readReference } from '../export/reference.js';
import type { Rules } from '../rules/rules.js';
import { withDefaults } from './defaults.js';
import { findPayloadFaults, type UncheckedPayload } from './faults.js';
import { findPayload } from './find.js';
import { type Dependency, type Payload, textsOf } from './payload.js';
import { tidy } from './tidy.js';
import type { WrittenPayload } from './written.js';

export interface PayloadReading {
  readonly payload?: Payload;
  /** Every payload in the issue, `payload` among them. */
  readonly versions: readonly Payload[];
  /** Any of these makes the payload unusable. */
  readonly faults: readonly Finding[];
}

export function readPayload(id: string, issue: Issue, rules: Rules, defaults?: Mapping): PayloadReading {
  const { found, findings } = findPayload(id, issue, rules, defaults);
  const readings = found.map((written) => readWritten(written, rules, defaults));
  const chosen = readings.find(({ payload }) => payload.lock) ?? readings[0];
  const versions = readings.map(({ payload }) => payload);
  if (!chosen) return { faults: findings, versions };
  const faults = findings.length > 0 ? findings : findPayloadFaults(chosen, issue, rules);
  return { payload: chosen.payload, versions, faults };
}

function readWritten(written: WrittenPayload, rules: Rules, defaults?: Mapping): UncheckedPayload {
  const given = withDefaults(written.value, defaults);
  const isClean = rules.isClean(given);
  const value = isClean ? given : tidy(given, { kind: 'schema', name: rules.payload.name }, rules.model);
  const fields = mappingOf(value);
  const entries = {
    allowed: textsOf(fields.allowed_files_or_domains),
    forbidden: textsOf(fields.forbidden_zones),
  };
  const { scope, faults: scopeFaults } = readScope(entries);
  return {
    value,
    isClean,
    scopeFaults,
    payload: payloadOf(value, { locate: written.locate, entries, scope }, rules),
  };
}

function dependencyOf(entry: Value, index: number, { effects }: Rules): Dependency | undefined {
  const { kind, ref, note } = mappingOf(entry);
  const effect = effects.get(textOf(kind));
  const target = readReference(ref);
  return effect && target && { kind: textOf(kind), effect, target, note: textOf(note), index };
}

function payloadOf(
  value: Value,
  { locate, entries, scope }: Pick<Payload, 'locate' | 'entries' | 'scope'>,
  rules: Rules,
): Payload {
  const fields = mappingOf(value);
  const written = fields.dependencies ?? [];
  const dependencies = (isList(written) ? written : [])
    .map((entry, index) => dependencyOf(entry, index, rules))
    .filter((dependency) => dependency !== undefined);
  return {
    fields,
    locate,
    parent: readReference(fields.parent_issue),
    dependencies,
    hasUnreadDependencies: !isMapping(value) || !isList(written) || written.length > dependencies.length,
    entries,
    scope,
    lock: (fields.lock_lease ?? null) !== null ? lockOf(mappingOf(fields.lock_lease)) : undefined,
    priority: typeof fields.priority === 'number' ? fields.priority : undefined,
  };
}

function lockOf(lock: Mapping): WorkLock {
  const wholeNumber = (value: Value | undefined): number => (Number.isSafeInteger(value) ? Number(value) : 0);
  return {
    lock_id: textOf(lock.lock_id),
    work_item_id: textOf(lock.work_item_id),
    claimed_by: textOf(lock.claimed_by),
    execution_surface: textOf(lock.execution_surface),
    branch: textOf(lock.branch),
    base_commit: textOf(lock.base_commit),
    claimed_at: textOf(lock.claimed_at),
    lease_expires_at: textOf(lock.lease_expires_at),
    stale_after_minutes: wholeNumber(lock.stale_after_minutes),
    renewal_count: wholeNumber(lock.renewal_count),
    state: textOf(lock.state).toLowerCase(),
  };
}
