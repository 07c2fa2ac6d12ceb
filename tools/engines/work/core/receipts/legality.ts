import type { WorkLock } from '../../../../../generated/spec/work-payload.schemas.js';
import { quote } from '../../../../diagnostics/wording.js';
import { isExpired } from '../lease.js';
import { gateName } from '../names.js';
import { isSamePerson } from '../people.js';
import { builtInRules } from '../rules/built-in.js';
import { findMove, type Rules } from '../rules/rules.js';
import { isTransfer, type Receipt, stateAfter } from './receipt.js';

/** Why a receipt cannot follow `previous`, to continue the sentence "the receipt …". */
export function findIllegality(
  receipt: Receipt,
  previous: Receipt | undefined,
  rules: Rules,
): string | undefined {
  if (receipt.states.length === 0) return 'names no state';
  return (previous && findBreak(receipt, previous, rules)) ?? findBreach(receipt, rules);
}

function findBreak(receipt: Receipt, previous: Receipt, rules: Rules): string | undefined {
  const { action, states } = receipt;
  const lock = previous.claim?.lock;
  if (previous.terminal) return `follows the final state ${quote(stateAfter(previous))}`;
  if (states[0] !== stateAfter(previous))
    return `starts from ${quote(states[0] ?? '')}, but the item was ${quote(stateAfter(previous))}`;
  if (!lock) return action === 'claim' || action === 'move' ? undefined : 'acts on a claim that nobody held';
  return findTrespass(receipt, lock, rules);
}

function findTrespass(receipt: Receipt, lock: WorkLock, rules: Rules): string | undefined {
  const { action, actor } = receipt;
  if (action === 'claim') return `claims what ${quote(lock.claimed_by)} held`;
  const isStale = isExpired(lock, Date.parse(receipt.at));
  if (action === 'recover') return isStale ? undefined : 'recovers a live lease';
  if (isTransfer(receipt)) return undefined;
  if (action === 'renew' && isStale && isNeverWaiting(lock.state, rules)) return 'renews a stale lease';
  const isEntitled = receipt.as_owner || isSamePerson(actor, lock.claimed_by);
  const keepsHolder = isSamePerson(receipt.claim?.lock.claimed_by ?? lock.claimed_by, lock.claimed_by);
  return isEntitled && keepsHolder ? undefined : `acts on the claim of ${quote(lock.claimed_by)}`;
}

/** A team's own state may have been a waiting one when the receipt was written. */
function isNeverWaiting(state: string, rules: Rules): boolean {
  const { states, waits } = builtInRules();
  return states.has(state) && !waits.has(state) && !rules.waits.has(state);
}

/** Other rules judged a receipt with another hash, and their word stands. */
function findBreach(receipt: Receipt, rules: Rules): string | undefined {
  if (receipt.rules_hash !== rules.hash) return undefined;
  const { states, terminal, claim } = receipt;
  const step = states.findIndex(
    (state, index) => index > 0 && !findMove(rules, states[index - 1] ?? '', state),
  );
  if (step > 0)
    return `moves from ${quote(states[step - 1] ?? '')} to ${quote(states[step] ?? '')}, which the rules forbid`;
  const skipped = states.find(
    (state, index) =>
      findMove(rules, states[index - 1] ?? '', state)?.gates.includes('always') &&
      !receipt.gates.includes(gateName(state)),
  );
  if (skipped) return `enters ${quote(skipped)} without approval`;
  const { isActive = true, isTerminal = false } = rules.states.get(stateAfter(receipt)) ?? {};
  return isTerminal === terminal && isActive === (claim !== null)
    ? undefined
    : 'misstates what its last state holds';
}
