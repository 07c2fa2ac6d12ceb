import { type Finding, finding, wholeFile } from '../../diagnostics/diagnostic.js';
import { quote, quoteAll, suggest } from '../../diagnostics/wording.js';
import { lastMoveOf } from '../backlog/item.js';
import { gateName } from '../names.js';
import { textsOf } from '../payload/payload.js';
import { isOwner } from '../people.js';
import { claimRoute, findMove } from '../rules/rules.js';
import { conclude, type Decision, refuse } from './conclude.js';
import { forbidMove } from './objections.js';
import { objection, type Scene } from './scene.js';

export function approve(scene: Scene, typed: string): Decision {
  const { planning, item, actor } = scene;
  const { owners } = planning.people;
  if (owners.length === 0) {
    const help = 'list their GitHub logins in normark.yaml, as `work: { owners: [LOGIN] }`.';
    return refuse(finding('owners-missing', wholeFile(''), 'no owner is set, so nobody can approve', help));
  }
  if (!isOwner(planning.people, actor))
    return refuse(
      objection(
        scene,
        'actor-refused',
        `cannot be approved by ${quote(actor)}, who is not an owner`,
        `ask one of ${quoteAll(owners)}.`,
      ),
    );
  if (item.isFinal)
    return refuse(
      objection(
        scene,
        'item-unready',
        `is ${quote(item.state)}, which is final`,
        'nothing is left to approve.',
      ),
    );
  const [gate, gates] = [gateName(typed), gatesOf(scene)];
  if (!gates.includes(gate)) return refuse(describeUnknown(scene, gate, gates));
  const tolls = [{ gate, why: 'is approved', approved: true }];
  return conclude(scene, { action: 'approve', asOwner: true, previous: lastMoveOf(item), tolls });
}

function gatesOf({ planning: { rules }, item }: Scene): string[] {
  const next = [
    ...rules.moves.filter(({ from }) => from === item.state),
    ...(claimRoute(rules, item.state) ?? []),
  ];
  const names = [
    ...next.flatMap(({ gates, to }) => (gates.includes('always') ? to : [])),
    ...[...rules.gates.keys()].filter((gate) => gate !== 'never' && gate !== 'always'),
    ...textsOf(item.payload?.fields.approval_gates),
  ];
  return [...new Set(names.map(gateName))];
}

function describeUnknown(scene: Scene, gate: string, gates: readonly string[]): Finding {
  const { planning, item } = scene;
  const later = planning.rules.moves.find(
    ({ to, gates: owed }) => gateName(to) === gate && owed.includes('always'),
  );
  return later && !findMove(planning.rules, item.state, later.to)
    ? forbidMove(scene, item.state, later.to)
    : objection(scene, 'gate-unknown', `has no gate ${quote(gate)}`, suggest(gate, gates));
}
