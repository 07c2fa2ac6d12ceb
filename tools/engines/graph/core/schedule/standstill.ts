import { groupBy } from '../../../../data/group.js';
import { quote } from '../../../../diagnostics/wording.js';
import { acceptedResultOf, findForbidding, hasEnded, isInactive } from '../log/lifecycle.js';
import { progressOf, type State } from '../log/state.js';
import { entryOf } from '../map-entry.js';
import type { Node } from '../model/model.js';
import { findObstacleToAcceptance } from './acceptance.js';
import { type Guarded, type NodeOutcome, outcomeOf } from './outcome.js';
import { isUnpublished } from './publication.js';
import type { Waiting } from './readiness.js';
import { acceptanceRemedy, REMEDIES, type Remedy } from './remedies.js';

interface Obstacle {
  readonly message: string;
  readonly remedy: Remedy;
}

/** An outcome for each unfinished node that has none yet, when nothing is running and nothing can start. */
export function explainStandstill(
  state: State,
  waiting: readonly Waiting[],
  known: readonly NodeOutcome[],
): NodeOutcome[] {
  const waitingByNode = groupBy(waiting, ({ node }) => node);
  const causes = new Map(known.toReversed().map((outcome) => [outcome.node, outcome]));
  const open = [...state.model.nodes.values()].filter(
    (node) => isUnfinished(state, node) && !causes.has(node.id),
  );
  const obstacles = new Map(open.map((node) => [node, obstaclesOf(state, node, waitingByNode.get(node.id))]));
  const waiters = new Map<string, Node[]>();
  for (const [node, byAction] of obstacles) {
    const own = findOwnCause(state, node, byAction);
    if (own) causes.set(node.id, outcomeOf(node.id, own));
    else
      for (const { id } of byAction.flat().flatMap(awaitedNodes)) entryOf(waiters, id, () => []).push(node);
  }
  // The map grows as it is walked, so each node gets the nearest cause.
  for (const [id, cause] of causes)
    for (const waiter of waiters.get(id) ?? []) if (!causes.has(waiter.id)) causes.set(waiter.id, cause);
  return open.map((node) => {
    const cause = causes.get(node.id);
    if (cause?.node === node.id) return cause;
    return outcomeOf(node.id, cause ? heldUpBy(cause) : deadEnd(obstacles.get(node)?.[0]?.[0]?.message));
  });
}

function isUnfinished(state: State, node: Node): boolean {
  if (hasEnded(state, node)) return false;
  if (!acceptedResultOf(state, node)) return true;
  return isUnpublished(state, node) && progressOf(state, node).abandoned === undefined;
}

/** A list for each action that is due. A node with none waits to be accepted. */
function obstaclesOf(state: State, node: Node, waiting: readonly Waiting[] | undefined): Obstacle[][] {
  if (!waiting)
    return [
      [{ message: findObstacleToAcceptance(state, node) ?? '', remedy: acceptanceRemedy(state, node) }],
    ];
  return waiting.map(({ reasons }) =>
    reasons.map(({ code, message }) => ({ message, remedy: REMEDIES[code](state, node) })),
  );
}

function awaitedNodes({ remedy }: Obstacle): readonly Node[] {
  return typeof remedy === 'string' ? [] : remedy;
}

/** Nothing if the node only waits for other nodes. */
function findOwnCause(state: State, node: Node, byAction: readonly Obstacle[][]): Guarded | undefined {
  if (isInactive(state, node))
    return { guard: 'not-activated', message: findForbidding(state, node, 'EXECUTE') ?? '' };
  const [first] = byAction.find((all) => all.every(({ remedy }) => typeof remedy === 'string')) ?? [];
  if (typeof first?.remedy === 'string')
    return { guard: 'external-wait', message: first.message, awaits: first.remedy };
  const lasting = byAction.flat().find(({ remedy }) => typeof remedy !== 'string' && remedy.length === 0);
  return lasting && deadEnd(lasting.message);
}

function heldUpBy({ node, outcome, message, awaits }: NodeOutcome): Guarded {
  return {
    guard: 'held-up',
    message: `it is held up by ${quote(node)}, which is ${outcome}: ${message}`,
    awaits,
  };
}

function deadEnd(message = 'it waits'): Guarded {
  return { guard: 'dead-end', message: `${message}, and no event can change that` };
}
