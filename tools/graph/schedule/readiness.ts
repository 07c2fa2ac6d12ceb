import {
  GRAPH_WAIT_ROWS,
  GRAPH_WAIT_VALUES,
  type GraphWait,
} from '../../../generated/spec/graph-scheduling.js';
import { hasTrait } from '../log/lifecycle.js';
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

export function reasonsToWait(candidate: Candidate): Reason[] {
  const reasons: Reason[] = [];
  for (const code of GRAPH_WAIT_VALUES) {
    const { stage, trait } = GRAPH_WAIT_ROWS[code];
    const message =
      trait === null || hasTrait(candidate.action, trait) ? CONDITIONS[code](candidate) : undefined;
    if (message !== undefined) reasons.push({ code, stage, message });
  }
  return reasons;
}
