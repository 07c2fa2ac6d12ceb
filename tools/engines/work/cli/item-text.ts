import { section } from '../../../cli/views/columns.js';
import { cite, count } from '../../../diagnostics/wording.js';
import type { Brief, NextMove } from '../core/explain/brief.js';
import type { ItemLog } from '../core/explain/log.js';
import type { Why } from '../core/explain/why.js';
import { commandFor, listIds } from '../core/names.js';
import { attentionLines, describeClaims, describeReason } from './wording.js';

const listed = (title: string, lines: readonly string[]): string[] =>
  section(
    title,
    lines.map((line) => [line]),
  );

function standingOf({ id, lane, state, claimable }: Brief | Why): string {
  if (lane === 'closed') return `It is ${state}, so there is nothing to plan.`;
  if (lane === 'active') return `It is ${state}.`;
  return `It is in the ${lane} lane, and ${claimable ? `can be taken with ${commandFor('claim', id)}` : 'cannot be claimed yet'}.`;
}

function attentionText({ attention }: Brief | Why): string[] {
  return listed(
    'Waiting for a person',
    attention.flatMap((one) => attentionLines(one)),
  );
}

function evidenceText(evidence: Readonly<Record<string, string>>): string[] {
  return Object.entries(evidence).flatMap(([key, text]) =>
    `${key}: ${text}`.split(/\r?\n/).map((line, index) => `${index === 0 ? '  ' : '    '}${line}`),
  );
}

export function logText({ id, title, history, unposted }: ItemLog): string[] {
  const entries = history.flatMap(({ at, actor, summary, evidence, posted }) => [
    `${at} ${actor} ${summary}${posted ? '' : ' (not posted)'}`,
    ...evidenceText(evidence),
  ]);
  const heading = `The export lacks ${count(unposted.length, 'comment')}. ${commandFor('log', id, '--unposted')} prints only what follows.`;
  return [
    `${id} ${title}`,
    ...(entries.length > 0 ? listed('History', entries) : ['It has no receipts.']),
    ...(unposted.length > 0 ? ['', heading, '', ...unposted.join('\n').trimEnd().split('\n')] : []),
  ];
}

export function whyText(why: Why): string[] {
  const { id, title, reasons, after, question, noGuessing = '', unblock, startWith } = why;
  const isIndirect = startWith.some((root) => !reasons.some(({ items }) => items?.includes(root)));
  return [
    `${id} ${title}`,
    [standingOf(why), ...(why.class ? [`Its class is ${why.class}.`] : [])].join(' '),
    ...attentionText(why),
    ...listed('Claims', describeClaims(why)),
    ...listed(
      'Reasons',
      reasons.flatMap((reason) => [
        `It ${describeReason(reason)}.`,
        `  ${reason.code}: ${reason.rule.text} (${cite({ ...reason.rule, line: reason.rule.line ?? 0 })})`,
      ]),
    ),
    ...listed('Comes after', after.length > 0 ? [listIds(after)] : []),
    ...listed('Question for the owner', question ? [question, noGuessing] : []),
    ...listed('To unblock it', [
      ...(unblock ? [unblock] : []),
      ...(isIndirect ? [`start with ${listIds(startWith)}`] : []),
    ]),
  ];
}

export function briefText(brief: Brief): string[] {
  const { id, title, url, scope, lock, unblock } = brief;
  const facts = [
    ['Objective', brief.objective],
    ['Surface', brief.surface],
    ['Risk', brief.risk],
    ['Retry', brief.retry],
    ['Rollback', brief.rollback],
    ...(lock ? [['Claim', `${lock.claimed_by} on ${lock.branch}, until ${lock.lease_expires_at}`]] : []),
    ...(unblock ? [['First', unblock]] : []),
  ];
  return [
    `${id} ${title}`,
    ...(url ? [url] : []),
    standingOf(brief),
    ...attentionText(brief),
    ...section('Task', facts),
    ...listed(
      "The owners' answers",
      brief.answers.flatMap(({ at, actor, gate, settles, evidence }) => [
        `${at} ${actor}, ${gate}`,
        ...settles.flatMap((text) => evidenceText({ about: text })),
        ...evidenceText(evidence),
      ]),
    ),
    ...listed(
      'Branches with earlier work',
      brief.branches.map(({ branch, holder }) => `${branch}, from ${holder}`),
    ),
    ...listed(lock ? 'Change only these, as pinned at the claim' : 'Change only these', scope.allowed),
    ...listed('Never touch', scope.forbidden),
    ...listed('Commands that must pass', brief.commands),
    ...listed('Acceptance criteria', brief.criteria),
    ...listed('Closeout evidence, for the move to done', brief.closeout),
    ...listed(
      'Next moves, each with --as NAME and --evidence KEY=TEXT',
      brief.moves.flatMap((move) => moveText(id, move)),
    ),
    ...listed(
      'Earlier receipts',
      brief.notes.flatMap(({ at, actor, state, evidence }) => [
        `${at} ${actor}, ${state}`,
        ...evidenceText(evidence),
      ]),
    ),
  ];
}

function moveText(id: string, { to, command, evidence, gates, obstacles }: NextMove): string[] {
  return [
    commandFor(command, id, ...(command === 'move' ? [to] : [])),
    ...(evidence.length > 0 ? [`  evidence: ${evidence.map(({ key }) => key).join(', ')}`] : []),
    ...(gates.length > 0 ? [`  approval: ${gates.join(', ')}`] : []),
    ...obstacles.map((obstacle) => `  refused now: ${obstacle}`),
  ];
}
