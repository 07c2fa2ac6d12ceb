import {
  GRAPH_DESCENT_STOP_VALUES,
  GRAPH_RATING_ROWS,
  type GraphDescentStop,
  type GraphRating,
} from '../../../../../generated/spec/graph-admission.js';
import type { GraphProposal } from '../../../../../generated/spec/graph-admission.schemas.js';
import { GRAPH_ACTION_ROWS } from '../../../../../generated/spec/graph-scheduling.js';
import type { Path } from '../../../../data/source.js';
import { count, quote, quoteAll } from '../../../../diagnostics/wording.js';
import { type Fault, type Faults, fault } from '../fault.js';
import { acceptedResultOf, isStanding } from '../log/lifecycle.js';
import { isHopeless, standInFor } from '../log/predecessors.js';
import { suppliersOf } from '../model/artefacts.js';
import { inputsOf, outputsOf, riskOf } from '../model/contract.js';
import { isMandatory, ownDependenciesOf } from '../model/family.js';
import { known } from '../model/link.js';
import type { Node } from '../model/model.js';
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
  yield* successionAdvice(split, submission);
  yield* riskAdvice(split);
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

function* reserveAdvice({ parent, children }: Split, { state }: Submission): Faults {
  const nodes = [parent, ...children];
  for (const budget of new Set(nodes.map((node) => node.budget))) {
    const spenders = nodes.filter((node) => node.budget === budget);
    const left = budget.children.reduce(
      (sum, { record }) => sum - record.units,
      budget.record.units - unitsUsed(state, budget),
    );
    // Of several alternatives, only one is sure to run.
    const owed = spenders.filter((node) => node === parent || (isMandatory(node) && !node.group));
    const needed = owed.reduce((sum, node) => sum + unitsToFinish(node), 0);
    if (left < needed)
      yield advise(
        ['budgets'],
        `${quote(budget.record.id)} would have ${count(left, 'unit')} left, but it takes ${needed} to finish ${quoteAll(owed.map(({ id }) => id))}`,
        'share the units out differently.',
      );
  }
}

function unitsToFinish(node: Node): number {
  const { EXECUTE, INTEGRATE, VALIDATE, REVIEW, PUBLISH } = GRAPH_ACTION_ROWS;
  return (
    (node.children.length > 0 ? INTEGRATE : EXECUTE).units +
    VALIDATE.units +
    (riskOf(node).resultReview ? REVIEW.units : 0) +
    (node.contract.publishes ? PUBLISH.units : 0)
  );
}

function* leftoverAdvice({ model, children }: Split, { state, parent }: Submission): Faults {
  const isLost = (node: Node): boolean =>
    isHopeless(state, node) &&
    !(node.group?.nodes ?? [node]).some(({ id }) => known(model.nodes, id).supersededBy);
  const awaited = new Set(parent.children.filter(isMandatory).map((child) => standInFor(state, child)));
  for (const child of [...awaited].filter(isLost))
    yield advise(
      ['parent'],
      `${quote(parent.id)} would still wait for ${quote(child.id)}, which can never be accepted`,
      `add a SUPERSEDES relation from a new child to ${quote(child.id)}.`,
    );
  for (const [index, child] of children.entries())
    for (const target of ownDependenciesOf(child).flatMap(
      (link) => state.model.nodes.get(link.target.id) ?? [],
    ))
      if (isLost(standInFor(state, target)))
        yield advise(
          ['children', index, 'node', 'id'],
          `${quote(child.id)} would wait for ${quote(target.id)}, which can never be accepted`,
          `remove the dependency, or supersede ${quote(target.id)}.`,
        );
}

/** A successor takes over the work, so a milder class would let that be accepted and published unchecked. */
function* riskAdvice({ model, children }: Split): Faults {
  for (const old of model.nodes.values()) {
    const successor = old.supersededBy?.target;
    if (!successor || !children.includes(successor)) continue;
    const [before, after] = [riskOf(old), riskOf(successor)];
    if ((before.resultReview && !after.resultReview) || (before.approval && !after.approval))
      yield advise(
        ['children', children.indexOf(successor), 'node', 'contract', 'risk_classification'],
        `${quote(successor.id)} is ${successor.contract.risk_classification}, so it skips a review or approval that ${quote(old.id)}, which it supersedes, needs`,
        `make it ${old.contract.risk_classification}, unless the risk is really gone.`,
      );
  }
}

function* successionAdvice({ model, children }: Split, { state }: Submission): Faults {
  const isKept = ({ id, supersededBy }: Node): boolean => {
    const before = state.model.nodes.get(id);
    return (
      supersededBy?.record.invalidates === false &&
      before !== undefined &&
      acceptedResultOf(state, before) !== undefined
    );
  };
  const isStranded = (reader: Node, artefact: string, child: Node): boolean => {
    const pinned = inputsOf(reader).find(({ id }) => id === artefact)?.version;
    if (pinned === undefined || !isStanding(reader, state)) return false;
    const suppliers = suppliersOf(model, reader, artefact);
    const fits = (one: Node): boolean => one.record.version === pinned && (!one.isRetired || isKept(one));
    return suppliers.includes(child) && !suppliers.some(fits);
  };
  for (const [index, child] of children.entries())
    for (const { id } of outputsOf(child)) {
      const reader = model.consumers.get(id)?.find((node) => isStranded(node, id, child));
      if (reader)
        yield advise(
          ['children', index, 'node', 'version'],
          `${quote(child.id)} makes version ${child.record.version} of ${quote(id)}, but ${quote(reader.id)} pins another`,
          `supersede ${quote(reader.id)} too, or it will have to be replanned.`,
        );
    }
}
