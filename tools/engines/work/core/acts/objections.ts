import type { Finding } from '../../../../diagnostics/diagnostic.js';
import { cite, quote, quoteAll } from '../../../../diagnostics/wording.js';
import type { Claim } from '../backlog/item.js';
import { describeHolder } from '../lease.js';
import { commandFor } from '../names.js';
import { definitionOf } from '../rules/rules.js';
import { type ActContext, objection } from './context.js';

export function forbidMove(context: ActContext, from: string, to: string): Finding {
  return objection(
    context,
    'transition-forbidden',
    `cannot go from ${quote(from)} to ${quote(to)}`,
    waysOn(context, from),
  );
}

function waysOn({ planning: { rules }, item }: ActContext, from: string): string {
  if (rules.states.get(from)?.isTerminal)
    return 'that state is final. To try again, open an issue that supersedes this one.';
  const targets = rules.moves.flatMap((move) => (move.from === from ? move.to : []));
  const where = cite(definitionOf(rules.model, 'WorkItem', 'machine').place);
  const ways = targets.length > 0 ? `it can go to ${quoteAll(targets)}` : 'no move leaves that state';
  const claiming =
    item.claims.length === 0 && rules.claimRoutes.get(from)
      ? ` To take it, run ${commandFor('claim', item.id)}.`
      : '';
  return `${ways} (${where}).${claiming}`;
}

export function notHeld(context: ActContext): Finding {
  const message = `is ${quote(context.item.state)}, and nobody holds it`;
  return objection(
    context,
    'item-unready',
    message,
    'if it was claimed on another machine, export the issues with `comments`.',
  );
}

export function notTheHolder(context: ActContext, { lock }: Claim): Finding {
  const message = `is held by ${describeHolder(lock, context.planning.now)}, not by ${quote(context.actor)}`;
  return objection(context, 'actor-refused', message, 'only its holder or an owner may act on it.');
}

export function unsoundPayload(context: ActContext): Finding[] {
  const [fault] = context.item.faults;
  if (!fault) return [];
  return [objection(context, 'item-unready', `needs a sound payload for this: ${fault.message}`, fault.help)];
}

/** A closed issue holds no scope, and a contested one holds it in vain, so work on either may meet another's. */
export function unsafeScope(context: ActContext): Finding[] {
  if (context.item.issue.status !== 'open')
    return [
      objection(
        context,
        'item-unready',
        'is closed, so its scope is no longer held',
        'reopen it, or end the claim.',
      ),
    ];
  return context.reasons.flatMap(({ code, message }) =>
    code === 'claim-collision'
      ? objection(context, 'claim-conflict', message, 'one of the two claims must be released.')
      : [],
  );
}
