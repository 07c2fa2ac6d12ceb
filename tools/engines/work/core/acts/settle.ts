import type { Finding } from '../../../../diagnostics/diagnostic.js';
import { quote } from '../../../../diagnostics/wording.js';
import type { Holdup } from '../backlog/holdups.js';
import { gateSettling } from '../plan/attention.js';
import { NO_SUBJECT } from '../receipts/receipt.js';
import { type Decision, refuse } from './conclude.js';
import { type ActContext, objection } from './context.js';

export interface Settlement {
  /** What the receipt records as `settles`. */
  readonly subjects: readonly string[];
  readonly warnings: readonly Finding[];
}

/** Of the holdups and disputes that are open now, those that the approval is meant for. It settles no later one. */
export function settlementOf(context: ActContext, gate: string): Settlement | Decision {
  const { item, reasons, given } = context;
  const atGate = reasons.filter((reason) => reason.gate === gate && !reason.approved);
  const holdups = item.holdups.filter(
    (holdup) => gateSettling(holdup) === gate && (holdup.isHeld || !holdup.settledBy),
  );
  const subjects = [
    ...new Set([...atGate.flatMap(({ subject }) => subject ?? []), ...holdups.map(({ id }) => id)]),
  ];
  if (gate !== 'owner-decision') return { subjects, warnings: [] };

  const blockers = holdups.filter(({ kind }) => kind === 'blocker').map(({ id }) => id);
  const others = subjects.filter((subject) => !blockers.includes(subject));
  const about = given.get('about');
  if (about === 'blocker' && blockers.length === 0)
    return refuse(
      objection(
        context,
        'evidence-invalid',
        'has no blocker that has outlived its claim',
        'leave out `about`.',
      ),
    );
  if (about === 'decision' || blockers.length === 0) return withAnswers(context, others, holdups);
  const isAlone = others.length === 0 && atGate.every(({ subject }) => subject !== undefined);
  if (about === 'blocker' || isAlone) return { subjects: blockers, warnings: [] };
  const message =
    'has both an open blocker and something to decide, so the approval must say which it is about';
  const help =
    'add `--evidence about=blocker` or `--evidence about=decision`. `normark work why` shows both.';
  return { ...refuse(objection(context, 'evidence-missing', message, help)), missing: ['about'] };
}

/** While the claim is held, only an answer settles a question, since its holder can still bring one when it resumes. */
function withAnswers(
  context: ActContext,
  subjects: readonly string[],
  holdups: readonly Holdup[],
): Settlement {
  const unanswered = context.given.has('answer') ? [] : holdups.filter(({ kind }) => kind === 'question');
  const warnings = unanswered
    .filter(({ settledBy }) => !settledBy)
    .map(({ text, isHeld }) => {
      const fate = isHeld
        ? 'stays open without an `answer`'
        : 'is settled with no `answer` for the next agent';
      const message = `has a question that ${fate}: ${quote(text)}`;
      const help = 'approve again with `--evidence answer=TEXT`.';
      return { ...objection(context, 'evidence-missing', message, help), isWarning: true };
    });
  const settled = subjects.filter(
    (subject) => !unanswered.some(({ id, isHeld }) => isHeld && id === subject),
  );
  return {
    subjects: settled.length > 0 || context.item.holdups.length === 0 ? settled : [NO_SUBJECT],
    warnings,
  };
}
