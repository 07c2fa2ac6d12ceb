import { GRAPH_GATE_VALUES, type GraphGate } from '../../../../../generated/spec/graph-admission.js';
import { GraphProposalSchema } from '../../../../../generated/spec/graph-admission.schemas.js';
import { GRAPH_GUARD_ROWS } from '../../../../../generated/spec/graph-structure.js';
import type { Locate } from '../../../../data/read.js';
import type { Finding } from '../../../../diagnostics/diagnostic.js';
import { damageTo } from '../check/check.js';
import { logFaults } from '../check/log.js';
import { unknownName } from '../check/references.js';
import { type Fault, type Faults, findingsOf, isError } from '../fault.js';
import { known, link } from '../model/link.js';
import { readShape, type Written } from '../read/shape.js';
import type { GuardOutcome } from '../schedule/outcome.js';
import { type Additions, additionsOf, extend, extendedLocator, hashOf, inProposal } from './additions.js';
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

interface GateResult {
  readonly gate: GraphGate;
  readonly result: 'passed' | 'failed' | 'skipped';
  readonly faults: readonly Fault[];
}

export interface AdmissionVerdict {
  readonly admitted: boolean;
  readonly gates: readonly Omit<GateResult, 'faults'>[];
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

export interface Standing extends Pick<Submission, 'state' | 'events'> {
  readonly locate: Locate;
  readonly revalidate?: boolean | undefined;
}

export function admit(written: Written, { state, events, locate, revalidate }: Standing): Admission {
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
  const submission = submit({ proposal, state, events, parent, isStale }, additions);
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

function submit(basis: Omit<Submission, 'damage' | 'split'>, additions: Additions): Submission {
  if (basis.isStale) return { ...basis, damage: [] };
  const graph = extend(basis.state.model.graph, additions);
  const damage = [...damageTo(graph)];
  if (damage.length > 0) return { ...basis, damage };
  const model = link(graph);
  const children = additions.nodes.map(({ id }) => known(model.nodes, id));
  return { ...basis, damage, split: { model, parent: known(model.nodes, basis.parent.id), children } };
}

function runGates(submission: Submission): GateResult[] {
  const results = GRAPH_GATE_VALUES.map((gate) => resultOf(gate, GATES[gate](submission)));
  const { split, state, events } = submission;
  if (!split || results.some(({ result }) => result !== 'passed')) return results;
  // A second replay is costly, and means something only for a graph that is sound.
  const ofLog = logFaults(split.model, events, state.model.graph.graph_version, inProposal('parent'));
  return results.map((one) =>
    one.gate === 'structure' ? resultOf(one.gate, [...one.faults, ...ofLog]) : one,
  );
}

function resultOf(gate: GraphGate, found: Faults | undefined): GateResult {
  const faults = [...(found ?? [])];
  return { gate, faults, result: !found ? 'skipped' : faults.some(isError) ? 'failed' : 'passed' };
}

function judge(submission: Submission, additions: Additions, locate: Locate): Admission {
  const results = runGates(submission);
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
