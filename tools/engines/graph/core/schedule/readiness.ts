import {
  GRAPH_WAIT_ROWS,
  GRAPH_WAIT_VALUES,
  type GraphAction,
  type GraphWait,
} from '../../../../../generated/spec/graph-scheduling.js';
import { hasTrait } from '../log/lifecycle.js';
import { entryOf } from '../map-entry.js';
import type { Candidate, Condition } from './candidate.js';
import { LIMIT_CONDITIONS } from './limits.js';
import { LOGICAL_CONDITIONS } from './logical.js';
import { OPERATIONAL_CONDITIONS } from './operational.js';

const CONDITIONS: Record<GraphWait, Condition> = {
  ...LOGICAL_CONDITIONS,
  ...OPERATIONAL_CONDITIONS,
  ...LIMIT_CONDITIONS,
};

export interface Reason {
  readonly code: GraphWait;
  readonly stage: (typeof GRAPH_WAIT_ROWS)[GraphWait]['stage'];
  readonly message: string;
}

export interface Waiting {
  readonly action: GraphAction;
  readonly node: string;
  readonly reasons: Reason[];
}

interface Test extends Omit<Reason, 'message'> {
  readonly condition: Condition;
}

const testsByAction = new Map<GraphAction, Test[]>();

function testsFor(action: GraphAction): Test[] {
  return entryOf(testsByAction, action, () =>
    GRAPH_WAIT_VALUES.flatMap((code) => {
      const { stage, trait } = GRAPH_WAIT_ROWS[code];
      return trait === null || hasTrait(action, trait) ? { code, stage, condition: CONDITIONS[code] } : [];
    }),
  );
}

export function reasonsToWait(candidate: Candidate): Reason[] {
  const reasons: Reason[] = [];
  for (const { code, stage, condition } of testsFor(candidate.action)) {
    const message = condition(candidate);
    if (message !== undefined) reasons.push({ code, stage, message });
  }
  return reasons;
}
