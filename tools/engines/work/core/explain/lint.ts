import { type Finding, finding, type Place, wholeFile } from '../../../../diagnostics/diagnostic.js';
import { quote } from '../../../../diagnostics/wording.js';
import { isEmptyScope } from '../../../scope/compare.js';
import { vagueEntries } from '../../../scope/scope.js';
import { type Item, placeIn, soundPayload } from '../backlog/item.js';
import { parentsOf } from '../backlog/relations.js';
import { textOf } from '../export/fields.js';
import { SCOPE_FIELDS } from '../payload/faults.js';
import { textsOf } from '../payload/payload.js';
import type { Assessment, Planning } from '../plan/planning.js';
import { lintProse } from '../prose/lint-prose.js';
import { lintClaims } from './lint-claims.js';

/** What is wrong with a backlog. Closed issues are history, which nobody should have to mend. */
export function lint(planning: Planning): Finding[] {
  const open = [...planning.assessments.values()];
  return [
    ...planning.source.findings,
    ...uncheckedLabels(open, planning),
    ...open.flatMap((assessment) =>
      assessment.item.faults.concat(
        mistakes(assessment, planning),
        misdeclaredClass(assessment, planning),
        unknownParent(assessment.item, planning),
        doubtfulScope(assessment.item),
        lintProse(assessment.item, planning),
      ),
    ),
    ...lintClaims(planning),
  ];
}

function uncheckedLabels(open: readonly Assessment[], { labels, source }: Planning): Finding[] {
  if (labels || !open.some(({ item }) => textsOf(item.payload?.fields.required_labels).length > 0)) return [];
  const message = 'whether the required labels exist in the repository was not checked';
  const help = 'pass `--labels FILE`, from `gh label list --limit 1000 --json name`.';
  return [finding('labels-unchecked', wholeFile(source.file), message, help)];
}

function mistakes({ item, reasons }: Assessment, { relations, assessments }: Planning): Finding[] {
  // One finding is enough for a deadlock, however many are caught in it.
  const speaksForDeadlock = (): boolean =>
    relations.deadlockOf.get(item.id)?.members.find((id) => assessments.has(id)) === item.id;
  return reasons.flatMap(({ mistake, message, remedy }) =>
    mistake && (mistake.code !== 'dependency-cycle' || speaksForDeadlock())
      ? finding(mistake.code, placeIn(item, mistake.path), `${item.id} ${message}`, `${remedy}.`)
      : [],
  );
}

function misdeclaredClass({ item, result }: Assessment, { rules, defaults }: Planning): Finding[] {
  const declared = textOf(soundPayload(item)?.fields.parallelism_class);
  if (declared === '' || declared === result || rules.whenDeclared.get(declared)) return [];
  // A default is no expectation about this item.
  if (declared === defaults?.parallelism_class) return [];
  const message = `${item.id} gives ${quote(declared)} as its \`parallelism_class\`, but is ${quote(result)}`;
  const help = 'the computed class counts. If it surprises you, `normark work why` gives its reasons.';
  return [finding('class-mismatch', wholeFile(item.id), message, help)];
}

function unknownParent(item: Item, planning: Planning): Finding[] {
  const { native, written } = parentsOf(item, planning);
  const parent = [native, written].find((id) => id !== undefined && !planning.source.issues.has(id));
  if (parent === undefined) return [];
  const message = `${item.id} is part of ${parent}, which is not in the export, so what that waits for was not seen`;
  const help = 'correct the number, or export the parent too.';
  return [finding('parent-unknown', placeIn(item, ['parent_issue']), message, help)];
}

function doubtfulScope(item: Item): Finding[] {
  const payload = soundPayload(item);
  if (!payload) return [];
  const placeOf = (entry: string): Place => {
    const list = payload.entries.allowed.includes(entry) ? 'allowed' : 'forbidden';
    return placeIn(item, [SCOPE_FIELDS[list], payload.entries[list].indexOf(entry)]);
  };
  const findings = vagueEntries(payload.scope).map((entry) =>
    finding(
      'scope-vague',
      placeOf(entry),
      `${quote(entry)} cannot be read exactly, so it counts as overlapping all that it might`,
      'use only `*`, `?`, `**`, `{a,b}` and `[a-c]`.',
    ),
  );
  if (!isEmptyScope(payload.scope)) return findings;
  const message = `the forbidden zones of ${item.id} cover all that it may change`;
  return [
    ...findings,
    finding('scope-empty', placeIn(item, [SCOPE_FIELDS.forbidden]), message, 'narrow them.'),
  ];
}
