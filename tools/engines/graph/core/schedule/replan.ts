import { quote } from '../../../../diagnostics/wording.js';
import { workingStateOf } from '../log/lifecycle.js';
import {
  acceptancePrerequisitesOf,
  isHopeless,
  openGroupOf,
  predecessorsOf,
  suppliersAt,
} from '../log/predecessors.js';
import { progressOf, type State } from '../log/state.js';
import { inputsOf } from '../model/contract.js';
import { lineageOf } from '../model/family.js';
import type { Node } from '../model/model.js';
import { findStrayProduction } from './operational.js';
import type { Guarded } from './outcome.js';

export function hasFailedTooOften(state: State, node: Node): boolean {
  const { failures } = progressOf(state, node);
  return failures > 0 && failures >= state.model.policy.maximum_failures;
}

export function findNeedToReplan(state: State, node: Node): Guarded | undefined {
  if (hasFailedTooOften(state, node))
    return {
      guard: 'failure-limit',
      message: `its failures have reached ${progressOf(state, node).failures}`,
    };
  if (workingStateOf(state, node) !== 'ACTIVE') return undefined;
  const loss = findLoss(state, node);
  if (loss !== undefined) return { guard: 'predecessor-ended', message: loss };
  const pin = findOutdatedPin(state, node);
  if (pin !== undefined) return { guard: 'pin-outdated', message: pin };
  const stray = findStrayProduction(node);
  if (stray === undefined) return undefined;
  return {
    guard: 'dead-end',
    message: `it would produce ${quote(stray)}, which it does not own: supersede this node`,
  };
}

/** What the node waits for, and no event could give it. */
function findLoss(state: State, node: Node): string | undefined {
  const awaited = [...predecessorsOf(state, node), ...acceptancePrerequisitesOf(state, node)];
  const lost = awaited.find((one) => isHopeless(state, one));
  if (lost) return `${quote(lost.id)} can never be accepted: supersede it, or this node`;
  const input = inputsOf(node).find(({ id }) => suppliersAt(state, node, id)?.length === 0);
  return input && `no node is left to produce ${quote(input.id)}: add one, or supersede this node`;
}

/** An external input's version only rises, and a producer's never changes. */
function findOutdatedPin(state: State, node: Node): string | undefined {
  for (const { id, version } of inputsOf(node)) {
    if (version === undefined) continue;
    const pin = `it pins version ${version} of ${quote(id)}`;
    const suppliers = suppliersAt(state, node, id);
    const recorded = state.inputs.get(id)?.version ?? version;
    if (!suppliers && recorded > version)
      return `${pin}, which has moved on to version ${recorded}: supersede this node`;
    // An alternative at another version may yet lose to one that fits.
    const hasFit = suppliers?.some(({ record }) => record.version === version);
    const misfit = suppliers?.find(
      (one) => one.record.version !== version && !(hasFit && mayLose(state, one)),
    );
    if (misfit)
      return `${pin}, but ${quote(misfit.id)} makes version ${misfit.record.version}: supersede one of the two`;
  }
  return undefined;
}

function mayLose(state: State, node: Node): boolean {
  return lineageOf(node).some((member) => openGroupOf(state, member));
}
