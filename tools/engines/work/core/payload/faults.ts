import { findViolations, validateType } from '../../../../compile/schema/validate.js';
import { describePath, isList, type Path, type Value } from '../../../../data/source.js';
import { type Finding, finding } from '../../../../diagnostics/diagnostic.js';
import { nearest, quote, suggest } from '../../../../diagnostics/wording.js';
import type { ScopeFault } from '../../../scope/scope.js';
import { mappingOf, textOf } from '../export/fields.js';
import type { Issue } from '../export/issue.js';
import { readReference } from '../export/reference.js';
import type { Rules } from '../rules/rules.js';
import type { Payload } from './payload.js';

export const SCOPE_FIELDS = { allowed: 'allowed_files_or_domains', forbidden: 'forbidden_zones' } as const;

export interface UncheckedPayload {
  /** With its defaults, and tidied. */
  readonly value: Value;
  /** Whether it is already known to fit the schema. */
  readonly isClean: boolean;
  readonly payload: Payload;
  readonly scopeFaults: readonly ScopeFault[];
}

/** What the schema finds, and what a schema cannot say. */
export function findPayloadFaults(
  { value, isClean, payload, scopeFaults }: UncheckedPayload,
  issue: Issue,
  rules: Rules,
): Finding[] {
  const { locate } = payload;
  return (isClean ? [] : findViolations(value, rules.payload, rules.model, locate)).concat(
    scopeFaults.map(({ list, index, message, help }) =>
      finding('scope-invalid', locate([SCOPE_FIELDS[list], index]), message, help),
    ),
    findBlanks(payload, rules),
    findBadReferences(payload),
    findUnexplainedOrphan(payload, issue, rules),
    findMisspeltSurfaces(payload, rules),
    findLockFaults(payload, issue, rules),
  );
}

function invalid({ locate }: Payload, path: Path, fault: string, help: string): Finding {
  return finding('field-invalid', locate(path), `${quote(describePath(path))} ${fault}`, help);
}

function isBlank(value: Value | undefined): boolean {
  return value === '' || (isList(value) && value.every(isBlank));
}

function findBlanks(payload: Payload, { essentialFields }: Rules): Finding[] {
  return essentialFields
    .filter((name) => isBlank(payload.fields[name]))
    .map((name) =>
      invalid(payload, [name], 'is empty', 'fill it in: the work cannot be done or checked without it.'),
    );
}

function findBadReferences(payload: Payload): Finding[] {
  const { parent_issue: parent, dependencies } = payload.fields;
  if (!payload.hasUnreadDependencies && (payload.parent || parent === null)) return [];
  const written: (readonly [Path, Value | undefined])[] = [
    [['parent_issue'], parent],
    ...(isList(dependencies) ? dependencies : []).map(
      (entry, index) => [['dependencies', index, 'ref'], mappingOf(entry).ref] as const,
    ),
  ];
  return written
    .filter(([, value]) => (typeof value === 'string' || typeof value === 'number') && !readReference(value))
    .map(([path, value]) =>
      invalid(
        payload,
        path,
        `is ${quote(String(value))}, which names no issue`,
        'write `#12`, `owner/repo#12` or a URL.',
      ),
    );
}

function findUnexplainedOrphan({ fields, locate }: Payload, issue: Issue, rules: Rules): Finding[] {
  if (fields.parent_issue !== null || issue.parent || textOf(fields.standalone_rationale) !== '') return [];
  if (!rules.payload.fields.some(({ name }) => name === 'standalone_rationale')) return [];
  const message = '`standalone_rationale` is missing, and there is no parent';
  return [
    finding(
      'field-missing',
      locate(['parent_issue']),
      message,
      'name a parent, or say why the item stands alone.',
    ),
  ];
}

function findMisspeltSurfaces(payload: Payload, { protectedSurfaces, sharedSurfaces }: Rules): Finding[] {
  return payload.scope.zones.flatMap(({ area: { kind, pattern, entry } }) => {
    if (kind !== 'domain') return [];
    const prefix = pattern.slice(0, pattern.indexOf(':') + 1);
    const namesIn = (surfaces: Rules['sharedSurfaces']): string[] =>
      surfaces
        .map(({ name }) => name.toLowerCase())
        .filter((name) => name.startsWith(prefix))
        .map((name) => name.slice(prefix.length));
    const name = pattern.slice(prefix.length);
    const meant = nearest(name, namesIn(protectedSurfaces));
    if (meant === undefined || meant === name || namesIn(sharedSurfaces).includes(name)) return [];
    const place = payload.locate([SCOPE_FIELDS.allowed, payload.entries.allowed.indexOf(entry)]);
    return [
      finding(
        'scope-invalid',
        place,
        `${quote(entry)} is nearly a protected surface`,
        `did you mean ${quote(prefix + meant)}?`,
      ),
    ];
  });
}

export function isSoundLock(payload: Payload, issue: Issue, rules: Rules): boolean {
  const violations = validateType(
    payload.fields.lock_lease ?? null,
    { kind: 'schema', name: 'WorkLock' },
    rules.model,
  );
  return violations.length === 0 && findLockFaults(payload, issue, rules).length === 0;
}

function findLockFaults(payload: Payload, issue: Issue, { states }: Rules): Finding[] {
  if (!payload.lock) return [];
  const { state, work_item_id: item } = payload.lock;
  const named = /(?:^|issue-|#)(\d+)$/.exec(item)?.[1];
  return [
    ...(states.has(state)
      ? []
      : [
          invalid(
            payload,
            ['lock_lease', 'state'],
            `is ${quote(state)}, which is not a state`,
            suggest(state, [...states.keys()]),
          ),
        ]),
    ...(named === undefined || Number(named) === issue.number
      ? []
      : [
          invalid(
            payload,
            ['lock_lease', 'work_item_id'],
            'names another issue',
            'if the payload was copied, set `lock_lease` to null.',
          ),
        ]),
  ];
}
