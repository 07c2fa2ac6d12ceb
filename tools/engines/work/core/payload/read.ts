import type { WorkLock } from '../../../../../generated/spec/work-payload.schemas.js';
import { isList, isMapping, type Mapping, type Value } from '../../../../data/source.js';
import type { Finding } from '../../../../diagnostics/diagnostic.js';
import { readScope, type ScopeFault } from '../../../scope/scope.js';
import { mappingOf, textOf } from '../export/fields.js';
import type { Issue } from '../export/issue.js';
import { readReference } from '../export/reference.js';
import type { Rules } from '../rules/rules.js';
import { withDefaults } from './defaults.js';
import { findPayloadFaults } from './faults.js';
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
  const readings = found.map(({ value, locate }) => {
    const tidied = tidy(
      withDefaults(value, defaults),
      { kind: 'schema', name: rules.payload.name },
      rules.model,
    );
    return { value: tidied, read: payloadOf({ value: tidied, locate }, rules) };
  });
  const chosen = readings.find(({ read }) => read.payload.lock) ?? readings[0];
  const versions = readings.map(({ read }) => read.payload);
  if (!chosen) return { faults: findings, versions };
  const { payload, scopeFaults } = chosen.read;
  const faults =
    findings.length > 0 ? findings : findPayloadFaults(chosen.value, payload, scopeFaults, issue, rules);
  return { payload, versions, faults };
}

function payloadOf(
  { value, locate }: WrittenPayload,
  rules: Rules,
): { payload: Payload; scopeFaults: ScopeFault[] } {
  const fields = mappingOf(value);
  const entries = {
    allowed: textsOf(fields.allowed_files_or_domains),
    forbidden: textsOf(fields.forbidden_zones),
  };
  const { scope, faults: scopeFaults } = readScope(entries);
  const dependencies = (isList(fields.dependencies) ? fields.dependencies : []).flatMap(
    (entry, index): Dependency[] => {
      const { kind, ref, note } = mappingOf(entry);
      const [effect, target] = [rules.effects.get(textOf(kind)), readReference(ref)];
      return effect && target ? [{ kind: textOf(kind), effect, target, note: textOf(note), index }] : [];
    },
  );
  const payload: Payload = {
    fields,
    locate,
    parent: readReference(fields.parent_issue),
    dependencies,
    hasUnreadDependencies:
      !isMapping(value) || [fields.dependencies ?? []].flat().length > dependencies.length,
    entries,
    scope,
    lock: (fields.lock_lease ?? null) !== null ? lockOf(mappingOf(fields.lock_lease)) : undefined,
    priority: typeof fields.priority === 'number' ? fields.priority : undefined,
  };
  return { payload, scopeFaults };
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
