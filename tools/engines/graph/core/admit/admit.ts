import { GRAPH_GATE_VALUES, type GraphGate } from '../../../../../generated/spec/graph-admission.js';
import {
  type GraphProposal,
  GraphProposalSchema,
} from '../../../../../generated/spec/graph-admission.schemas.js';
import { GRAPH_GUARD_ROWS } from '../../../../../generated/spec/graph-structure.js';
import type { Locate } from '../../../../data/read.js';
import type { Finding } from '../../../../diagnostics/diagnostic.js';
import { damageTo } from '../check/check.js';
import { unknownName } from '../check/references.js';
import { findingsOf, isError } from '../fault.js';
import type { State } from '../log/state.js';
import { known, link } from '../model/link.js';
import type { Node } from '../model/model.js';
import { readShape, type Written } from '../read/shape.js';
import type { GuardOutcome } from '../schedule/schedule.js';
import { type Additions, additionsOf, extend, extendedLocator, hashOf } from './additions.js';
import { adviceOn } from './advice.js';
import { authority } from './gates/authority.js';
import { coverage } from './gates/coverage.js';
import { type Gate, type Submission, standingChildren } from './gates/gate.js';
import { policy } from './gates/policy.js';
import { review } from './gates/review.js';
import { schema } from './gates/schema.js';
import { structure } from './gates/structure.js';
import { type CoverageRow, coverageOf } from './matrix.js';
import { serialisedGroups } from './serialised.js';

const GATES: Record<GraphGate, Gate> = { schema, authority, structure, policy, coverage, review };

export interface AdmissionVerdict {
  readonly admitted: boolean;
  readonly gates: readonly { gate: GraphGate; result: 'passed' | 'failed' | 'skipped' }[];
  readonly coverage: readonly CoverageRow[];
  /** Groups of children whose scopes overlap. */
  readonly serialised: readonly (readonly string[])[];
  /** What a guard that was reached yields. */
  readonly outcome: GuardOutcome | null;
  readonly proposal_hash: string | null;
}

export interface Admission {
  readonly verdict: AdmissionVerdict;
  readonly findings: readonly Finding[];
  /** Only if it was admitted. */
  readonly additions?: Additions;
}

export interface Standing {
  readonly state: State;
  readonly locate: Locate;
  readonly revalidate?: boolean | undefined;
}

export function admit(written: Written, { state, locate, revalidate }: Standing): Admission {
  const shaped = readShape(GraphProposalSchema, written);
  if ('findings' in shaped) return unjudged(shaped.findings, 'schema');
  const proposal = shaped.value;
  const { graph, nodes } = state.model;
  const parent = nodes.get(proposal.parent);
  if (!parent)
    return unjudged(
      findingsOf([unknownName(proposal.parent, 'a node', nodes.keys(), ['parent'])], written.locate),
      'schema',
    );
  const additions = additionsOf(state.model, proposal);
  const isStale = !revalidate && proposal.expected_graph_version !== graph.graph_version;
  const submission = submit({ proposal, state, parent, isStale }, additions);
  return judge(submission, additions, extendedLocator(graph, locate, proposal, written.locate));
}

/** A rejection before any gate has run, or at one that leaves nothing to judge. */
export function unjudged(findings: readonly Finding[], failed?: GraphGate): Admission {
  const gates = GRAPH_GATE_VALUES.map((gate) => ({
    gate,
    result: gate === failed ? ('failed' as const) : ('skipped' as const),
  }));
  return {
    findings,
    verdict: { admitted: false, gates, coverage: [], serialised: [], outcome: null, proposal_hash: null },
  };
}

function submit(
  basis: { proposal: GraphProposal; state: State; parent: Node; isStale: boolean },
  additions: Additions,
): Submission {
  if (basis.isStale) return { ...basis, damage: [] };
  const graph = extend(basis.state.model.graph, additions);
  const damage = [...damageTo(graph)];
  if (damage.length > 0) return { ...basis, damage };
  const model = link(graph);
  const children = additions.nodes.map(({ id }) => known(model.nodes, id));
  return { ...basis, damage, split: { model, parent: known(model.nodes, basis.parent.id), children } };
}

function judge(submission: Submission, additions: Additions, locate: Locate): Admission {
  const results = GRAPH_GATE_VALUES.map((gate) => {
    const found = GATES[gate](submission);
    const faults = [...(found ?? [])];
    return { gate, faults, result: !found ? 'skipped' : faults.some(isError) ? 'failed' : 'passed' } as const;
  });
  const { split, proposal } = submission;
  const faults = results.flatMap((one) => one.faults);
  const guard = faults.find((one) => one.guard)?.guard;
  const passed = results.every(({ result }) => result === 'passed') ? split : undefined;
  return {
    verdict: {
      admitted: passed !== undefined,
      gates: results.map(({ gate, result }) => ({ gate, result })),
      coverage: split ? coverageOf(split, submission) : [],
      serialised: passed ? serialisedGroups(standingChildren(passed, submission)) : [],
      outcome: guard ? GRAPH_GUARD_ROWS[guard].outcome : null,
      proposal_hash: hashOf(proposal),
    },
    findings: findingsOf([...faults, ...(passed ? adviceOn(passed, submission) : [])], locate),
    ...(passed && { additions }),
  };
}
