import { isList, isMapping, type Mapping, type Value } from '../../../data/source.js';
import { type Finding, wholeFile } from '../../../diagnostics/diagnostic.js';
import { isError } from '../core/fault.js';
import { answerAdmit, answerCheck, answerReplay, answerSchedule, type Inputs } from '../core/operations.js';
import { readEvent } from '../core/read/events.js';
import type { Written } from '../core/read/shape.js';

/** How a case ended: `ok`, a diagnostic code, a reason to wait, a state or an outcome. */
export interface Ending {
  readonly name: string;
  readonly reason: string;
}

interface Question {
  readonly node?: string | undefined;
  readonly action: string;
  readonly revalidate?: boolean | undefined;
}

type Operation = (inputs: Inputs, question: Question, proposal: Written) => readonly Ending[];

const OPERATIONS = {
  check: (inputs) =>
    endingsIn(answerCheck(inputs).findings) ?? [{ name: 'ok', reason: 'the graph is sound' }],
  admit(inputs, { revalidate }, proposal) {
    const { findings, verdict } = answerAdmit(inputs, { value: proposal }, revalidate);
    const errors = findings.filter(isError);
    const groups = verdict.serialised.map((group) => group.join(', ')).join('; ');
    return (
      endingsIn(errors.length > 0 ? errors : findings) ?? [
        { name: groups ? 'serialised' : 'ok', reason: groups || 'it is admitted' },
      ]
    );
  },
  schedule(inputs, { node, action }) {
    const { findings, fields } = answerSchedule(inputs);
    const isAsked = (entry: { node: string; action: string }): boolean =>
      entry.node === node && entry.action === action;
    const proposed = fields.proposed
      .filter(isAsked)
      .map(({ executor }) => ({ name: 'ok', reason: `it goes to ${executor}` }));
    const waiting = fields.waiting
      .filter(isAsked)
      .flatMap(({ reasons }) => reasons.map(({ code, message }) => ({ name: code, reason: message })));
    const endings = [...proposed, ...waiting];
    return (
      endingsIn(findings.filter(isError)) ??
      (endings.length > 0
        ? endings
        : [{ name: 'not-offered', reason: `${action} is neither proposed nor waiting` }])
    );
  },
  replay(inputs, { node }) {
    const { findings, fields } = answerReplay(inputs);
    const asked = fields.state?.nodes.find(({ id }) => id === node);
    const staleBecause = asked?.result?.stale_because;
    const ending = asked
      ? { name: staleBecause ? 'stale' : asked.state, reason: staleBecause ?? 'the log leaves it so' }
      : { name: 'ok', reason: 'no event is refused' };
    return endingsIn(asked ? findings.filter(isError) : findings) ?? [ending];
  },
} satisfies Record<string, Operation>;

export function endingsOf(
  operation: keyof typeof OPERATIONS,
  { given = null, proposal = null, events }: Mapping,
  question: Question,
): readonly Ending[] {
  const written = (value: Value): Written => ({ value, locate: () => wholeFile('') });
  const log = (isList(events) ? events : []).map((event, index) =>
    readEvent(written(isMapping(event) ? { seq: index + 1, ...event } : event)),
  );
  const nodes = isMapping(given) && isList(given.nodes) ? given.nodes : [];
  // A misspelt node would be offered nothing, and so pass for one that rightly is not.
  const isAsked = operation === 'schedule' || question.node !== undefined;
  if (isAsked && !nodes.some((node) => isMapping(node) && node.id === question.node))
    return [{ name: 'fixture-invalid', reason: '`node` must name a node of the graph' }];
  const run: Operation = OPERATIONS[operation];
  return run({ graph: { value: written(given) }, log }, question, written(proposal));
}

function endingsIn(findings: readonly Finding[]): Ending[] | undefined {
  return findings.length > 0
    ? findings.map(({ code, message }) => ({ name: code, reason: message }))
    : undefined;
}
