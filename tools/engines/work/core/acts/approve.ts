import { type Finding, finding, wholeFile } from '../../../../diagnostics/diagnostic.js';
import { quote, quoteAll, suggest } from '../../../../diagnostics/wording.js';
import { lastMoveOf } from '../backlog/item.js';
import { gateName } from '../names.js';
import { textsOf } from '../payload/payload.js';
import { isOwner } from '../people.js';
import { findMove } from '../rules/rules.js';
import { conclude, type Decision, refuse } from './conclude.js';
import { type ActContext, objection } from './context.js';
import { forbidMove } from './objections.js';
import { settlementOf } from './settle.js';

export function approve(context: ActContext, typed: string): Decision {
  const { planning, item, actor } = context;
  const { owners } = planning.people;
  if (owners.length === 0) {
    const help = 'list their GitHub logins in normark.yaml, as `work: { owners: [LOGIN] }`.';
    return refuse(finding('owners-missing', wholeFile(''), 'no owner is set, so nobody can approve', help));
  }
  if (!isOwner(planning.people, actor))
    return refuse(
      objection(
        context,
        'actor-refused',
        `cannot be approved by ${quote(actor)}, who is not an owner`,
        `ask one of ${quoteAll(owners)}.`,
      ),
    );
  if (item.isFinal)
    return refuse(
      objection(
        context,
        'item-unready',
        `is ${quote(item.state)}, which is final`,
        'nothing is left to approve.',
      ),
    );
  const [gate, gates] = [gateName(typed), gatesOf(context)];
  if (!gates.includes(gate)) return refuse(describeUnknown(context, gate, gates));
  const approvals = [{ gate, why: 'is approved', approved: true }];
  const settlement = settlementOf(context, gate);
  if ('findings' in settlement) return settlement;
  return conclude(context, {
    action: 'approve',
    asOwner: true,
    previous: lastMoveOf(item),
    approvals,
    records: { settles: settlement.subjects.join('\n') },
    warnings: settlement.warnings,
  });
}

function gatesOf({ planning: { rules }, item }: ActContext): string[] {
  const next = [
    ...rules.moves.filter(({ from }) => from === item.state),
    ...(rules.claimRoutes.get(item.state) ?? []),
  ];
  const names = [
    ...next.flatMap(({ gates, to }) => (gates.includes('always') ? to : [])),
    ...[...rules.gates.keys()].filter((gate) => gate !== 'never' && gate !== 'always'),
    ...textsOf(item.payload?.fields.approval_gates),
  ];
  return [...new Set(names.map(gateName))];
}

function describeUnknown(context: ActContext, gate: string, gates: readonly string[]): Finding {
  const { planning, item } = context;
  const later = planning.rules.moves.find(
    ({ to, gates: owed }) => gateName(to) === gate && owed.includes('always'),
  );
  return later && !findMove(planning.rules, item.state, later.to)
    ? forbidMove(context, item.state, later.to)
    : objection(context, 'gate-unknown', `has no gate ${quote(gate)}`, suggest(gate, gates));
}
