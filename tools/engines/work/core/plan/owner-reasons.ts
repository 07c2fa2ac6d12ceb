import { quote, quoteAll } from '../../../../diagnostics/wording.js';
import type { Backlog } from '../backlog/backlog.js';
import type { Item } from '../backlog/item.js';
import { parentsOf, type Relations, replacedIds } from '../backlog/relations.js';
import { foldLabel, textOf } from '../export/fields.js';
import { commandFor, gateName, listIds } from '../names.js';
import { textsOf } from '../payload/payload.js';
import type { ItemReason } from './reason.js';
import { isHighRisk } from './risk-reasons.js';

/** What only a person can settle. */
export function ownerReasons(item: Item, backlog: Backlog, relations: Relations): ItemReason[] {
  return doubts(item, backlog).concat(
    payloadFaults(item),
    stranger(item),
    labels(item, backlog),
    surface(item, backlog),
    replacements(item, backlog, relations),
    holdups(item),
    decisions(item, backlog),
    approvals(item, backlog),
  );
}

function doubts(item: Item, backlog: Backlog): ItemReason[] {
  const { id, issue, history, state, claims } = item;
  const doubt = (why: string, remedy: string): ItemReason => ({
    code: 'record-uncertain',
    message: `is in doubt: ${why}`,
    remedy,
    question: `What is the true state of ${id}?`,
  });
  const mistake = { code: 'item-uncertain' } as const;
  const { native, written } = parentsOf(item, backlog);
  const reasons: ItemReason[] = issue.doubts.map(({ why, remedy }) => ({ ...doubt(why, remedy), mistake }));
  const damage = history.doubts[0] ?? backlog.strays[0];
  if (damage) reasons.push(doubt(damage.message, damage.help.replace(/\.$/, '')));
  if (native && written && native !== written)
    reasons.push({
      ...doubt(`its parent is ${native} on GitHub, but ${written} in its payload`, 'make the two agree'),
      mistake: { ...mistake, path: ['parent_issue'] },
    });
  if (claims.length === 0 && !backlog.rules.claimRoutes.get(state))
    reasons.push(
      doubt(
        `the rules have no way from ${quote(state)} to a claim`,
        `move it on with ${commandFor('move', id, 'STATE')}`,
      ),
    );
  return reasons;
}

function payloadFaults({ id, faults }: Item): ItemReason[] {
  const first = faults[0];
  if (!first) return [];
  if (first.code === 'payload-missing') {
    const question = `What may ${id} change, and how is it checked?`;
    return [
      {
        code: 'payload-missing',
        message: 'has no payload',
        remedy: `paste one from ${commandFor('draft', id)}`,
        question,
      },
    ];
  }
  const more = faults.length > 1 ? ` (and ${faults.length - 1} more)` : '';
  return [
    {
      code: 'payload-invalid',
      message: `has a faulty payload: ${first.message}${more}`,
      remedy: 'mend it; `normark work lint` shows each fault at its line',
      question: `What should the payload of ${id} say?`,
    },
  ];
}

function stranger({ id, issue, payload, isFromStranger }: Item): ItemReason[] {
  if (!payload || !isFromStranger) return [];
  const message = issue.author
    ? `was opened by ${quote(issue.author)}, who is not trusted`
    : 'has no `author` in the export';
  return [
    { code: 'author-untrusted', message, question: `Is the payload of ${id} safe to hand to an agent?` },
  ];
}

function labels({ id, issue, payload }: Item, { labels: known }: Backlog): ItemReason[] {
  const required = textsOf(payload?.fields.required_labels).filter((label) => label !== '');
  if (required.length === 0) return [];
  const missing = lackedBy(issue.labels ?? [], required);
  const unknown = known ? lackedBy(known, required) : [];
  const path = ['required_labels'];
  const reasons: ItemReason[] = [];
  if (unknown.length > 0)
    reasons.push({
      code: 'label-unknown',
      message: `requires ${quoteAll(unknown)}, which the repository has no label for`,
      remedy: 'require a label that exists',
      question: `Which existing label should ${id} require in place of ${quoteAll(unknown)}?`,
      mistake: { code: 'label-unknown', path },
    });
  if (missing.length > 0)
    reasons.push({
      code: 'label-missing',
      message: `lacks the required ${missing.length > 1 ? 'labels' : 'label'} ${quoteAll(missing)}`,
      remedy: issue.labels
        ? 'label the issue, or correct `required_labels`'
        : 'export the issues with `labels`',
      question: `Should ${id} be labelled ${quoteAll(missing)}?`,
      mistake: { code: 'label-missing', path },
    });
  return reasons;
}

function lackedBy(present: readonly string[], required: readonly string[]): string[] {
  return required.filter(
    (label) => !present.includes(label) && !present.some((other) => foldLabel(other) === foldLabel(label)),
  );
}

function surface({ id, payload }: Item, { rules }: Backlog): ItemReason[] {
  const name = textOf(payload?.fields.execution_surface);
  if (rules.isRunnable.get(name) !== false) return [];
  return [
    {
      code: 'surface-insufficient',
      message: `has the execution surface ${quote(name)}`,
      remedy: 'give it a surface that can run it, or do it by hand',
      question: `Who has the access that ${id} needs?`,
    },
  ];
}

function replacements(item: Item, backlog: Backlog, { replacedBy }: Relations): ItemReason[] {
  const items = replacedBy.get(item.id);
  const failed = replacedIds(item, backlog).filter((id) => {
    const earlier = backlog.items.get(id);
    return earlier?.state === 'failed' && isHighRisk(earlier, backlog.rules);
  });
  const reasons: ItemReason[] = [];
  if (items)
    reasons.push({
      code: 'superseded',
      message: `is superseded by ${listIds(items)}`,
      remedy: 'close it, or remove the supersession',
      question: `Should ${item.id} be closed in favour of ${listIds(items)}?`,
      items,
    });
  if (failed.length > 0) {
    const message = `retries ${listIds(failed)}, which was high risk and failed`;
    reasons.push({
      code: 'retry-gated',
      message,
      question: `May ${listIds(failed)} be tried again as ${item.id}?`,
      items: failed,
    });
  }
  return reasons;
}

function holdups({ id, holdups: all, claims }: Item): ItemReason[] {
  // A claim from the first release may have been made over a holdup. It stands, and `lint` warns of it.
  if (claims.length > 0) return [];
  return all
    .filter(({ settledBy }) => !settledBy)
    .map(({ id: subject, kind, text, raisedBy }) => ({
      code: 'holdup-open',
      message: `has an open ${kind} from ${quote(raisedBy)}, whose claim has ended`,
      question: kind === 'question' ? text : `Is the blocker of ${id} cleared: ${text}`,
      subject,
    }));
}

function decisions({ id, issue, payload }: Item, { source }: Backlog): ItemReason[] {
  return (payload?.dependencies ?? [])
    .filter(({ effect }) => effect === 'ask')
    .map(({ target, note }): ItemReason => {
      const other = source.naming.idOf(target, issue);
      const question = note || `Does the decision in ${other} let ${id} go ahead?`;
      return { code: 'decision-open', message: `needs the decision in ${other}`, question, items: [other] };
    });
}

function approvals({ id, payload }: Item, { rules }: Backlog): ItemReason[] {
  const guardsMove = (gate: string): boolean =>
    gate !== 'always' && rules.moves.some(({ gates }) => gates.some((other) => gateName(other) === gate));
  return textsOf(payload?.fields.approval_gates)
    .filter((entry) => entry !== '' && !guardsMove(gateName(entry)))
    .map((entry) => ({
      code: 'approval-open',
      message: `lists the approval ${quote(entry)}`,
      question: `Is ${quote(entry)} approved for ${id}?`,
      gate: gateName(entry),
    }));
}
