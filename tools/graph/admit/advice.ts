import {
  GRAPH_DESCENT_STOP_VALUES,
  GRAPH_RATING_ROWS,
  type GraphDescentStop,
  type GraphRating,
} from '../../../generated/spec/graph-admission.js';
import type { GraphProposal } from '../../../generated/spec/graph-admission.schemas.js';
import { GRAPH_ACTION_ROWS } from '../../../generated/spec/graph-scheduling.js';
import type { Path } from '../../data/source.js';
import { count, quote, quoteAll } from '../../diagnostics/wording.js';
import { type Fault, type Faults, fault } from '../fault.js';
import { isHopeless, standInFor } from '../log/predecessors.js';
import { riskOf } from '../model/contract.js';
import { isMandatory } from '../model/family.js';
import { known } from '../model/link.js';
import { inProposal } from './additions.js';
import type { Split, Submission } from './gates/gate.js';
import { unitsUsed } from './gates/policy.js';
import { coverageOf } from './matrix.js';

export function* adviceOn(split: Split, submission: Submission): Faults {
  const { proposal } = submission;
  yield* worthAdvice(proposal);
  yield* descentAdvice(proposal, split);
  yield* wideningAdvice(split, submission);
  yield* reserveAdvice(split, submission);
  yield* leftoverAdvice(split, submission);
}

function advise(path: Path, message: string, help: string): Fault {
  return fault('split-advice', inProposal(...path), message, help);
}

function* worthAdvice({ benefits, costs }: GraphProposal): Faults {
  const total = (ratings: readonly { rating: GraphRating }[] = []): number =>
    ratings.reduce((sum, { rating }) => sum + GRAPH_RATING_ROWS[rating].points, 0);
  if ((benefits || costs) && total(benefits) <= total(costs))
    yield advise(
      [costs ? 'costs' : 'benefits'],
      `the benefits come to ${count(total(benefits), 'point')}, and the costs to ${total(costs)}`,
      'consider executing the parent as it is.',
    );
}

function* descentAdvice(proposal: GraphProposal, { parent }: Split): Faults {
  const unmet = (met: readonly GraphDescentStop[]): string[] =>
    GRAPH_DESCENT_STOP_VALUES.filter((stop) => !met.includes(stop));
  const plain = (goal: string): string => goal.trim().toLowerCase();
  if (unmet(proposal.stop_descending ?? []).length === 0)
    yield advise(
      ['stop_descending'],
      `every reason to stop descending holds for ${quote(parent.id)}`,
      'consider executing it as it is.',
    );
  for (const [index, { node, stop_descending: met }] of proposal.children.entries()) {
    const path = ['children', index, 'stop_descending'];
    const open = met && unmet(met);
    if (open?.length === 0 && node.intermediate)
      yield advise(path, `${quote(node.id)} is intermediate, but needs no split`, 'remove `intermediate`.');
    if (open?.length && !node.intermediate)
      yield advise(
        path,
        `${quote(node.id)} would be executed without ${quoteAll(open)}`,
        'settle that first, or make it `intermediate`.',
      );
    if (plain(node.goal) === plain(parent.record.goal))
      yield advise(
        ['children', index, 'node', 'goal'],
        `${quote(node.id)} only repeats its parent's goal`,
        'say which part it takes.',
      );
  }
}

function* wideningAdvice(split: Split, submission: Submission): Faults {
  const { stop_widening: stops = [], relations = [] } = submission.proposal;
  const rows = coverageOf(split, submission);
  const useful = new Set([
    ...rows.flatMap((row) => [...row.covered_by, ...row.supported_by]),
    ...relations.flatMap(({ type, from, to }) => (type === 'DEPENDS_ON' ? to : from)),
    submission.proposal.integration.owner,
  ]);
  const essential = new Set(
    rows.flatMap(({ mandatory, covered_by }) => (mandatory && covered_by.length === 1 ? covered_by : [])),
  );
  for (const [index, { id }] of split.children.entries()) {
    const path = ['children', index, 'node', 'id'];
    if (!useful.has(id))
      yield advise(
        path,
        `${quote(id)} covers no criterion, and no other node needs it`,
        'drop it, or fold it into a sibling.',
      );
    else if (stops.length > 0 && !essential.has(id))
      yield advise(
        path,
        `coverage does not rest on ${quote(id)}, and widening should stop: ${quoteAll(stops)}`,
        'fold it into a sibling.',
      );
  }
}

function* reserveAdvice({ parent }: Split, { state }: Submission): Faults {
  const { budget } = parent;
  const left = budget.children.reduce(
    (sum, { record }) => sum - record.units,
    budget.record.units - unitsUsed(state, budget),
  );
  const { INTEGRATE, VALIDATE, REVIEW, PUBLISH } = GRAPH_ACTION_ROWS;
  const needed =
    INTEGRATE.units +
    VALIDATE.units +
    (riskOf(parent).resultReview ? REVIEW.units : 0) +
    (parent.contract.publishes ? PUBLISH.units : 0);
  if (left < needed)
    yield advise(
      ['budgets'],
      `${quote(parent.id)} would keep ${count(left, 'unit')}, and needs ${needed} to finish`,
      'give the children less.',
    );
}

function* leftoverAdvice({ model }: Split, { state, parent }: Submission): Faults {
  const awaited = new Set(parent.children.filter(isMandatory).map((child) => standInFor(state, child)));
  for (const child of awaited) {
    const isReplaced = (child.group?.nodes ?? [child]).some(({ id }) => known(model.nodes, id).supersededBy);
    if (isHopeless(state, child) && !isReplaced)
      yield advise(
        ['parent'],
        `${quote(parent.id)} would still wait for ${quote(child.id)}, which can never be accepted`,
        `add a SUPERSEDES relation from a new child to ${quote(child.id)}.`,
      );
  }
}
