import type { Finding, Result } from '../../../diagnostics/diagnostic.js';
import { type Admission, admit, unjudged } from './admit/admit.js';
import { checkGraph, readGraph } from './check/check.js';
import { pinWarnings } from './check/pins.js';
import { draw } from './draw.js';
import { findingsOf } from './fault.js';
import { type Replay, replay } from './log/replay.js';
import { emptyState } from './log/state.js';
import { type Summary, summarise } from './log/summary.js';
import { initialState } from './log/versions.js';
import { type Artefact, artefactsOf } from './model/artefacts.js';
import type { GraphModel } from './model/model.js';
import type { Log } from './read/events.js';
import type { Written } from './read/shape.js';
import { emptySchedule, type Schedule, schedule } from './schedule/schedule.js';

/** What one operation found, and the fields of its JSON output. */
export interface Answer<Fields> {
  readonly findings: readonly Finding[];
  readonly fields: Fields;
}

export interface Inputs {
  readonly graph: Result<Written>;
  readonly log: Log;
}

export interface Checked {
  /** Null if the graph has faults, as are the other fields of this name. */
  readonly graph_version: number | null;
  readonly counts: { readonly nodes: number; readonly relations: number };
  readonly artefacts: readonly Artefact[];
}

export interface Position {
  readonly graph_version: number | null;
  /** The `seq` for the next event. */
  readonly next_seq: number | null;
}

export interface Drawn {
  readonly mermaid: string | null;
}

export type Scheduled = Position & Schedule;
export type Replayed = Position & { readonly state: Summary | null };

export function modelOf({ graph }: Inputs): Result<GraphModel> {
  return 'findings' in graph ? graph : checkGraph(graph.value);
}

/** The replay of the log, unless the graph has faults. */
export function open(inputs: Inputs): Partial<Replay> & Pick<Replay, 'errors'> {
  const model = modelOf(inputs);
  return 'findings' in model ? { errors: model.findings } : replay(model.value, inputs.log);
}

/** The errors, and a warning for whatever is stored that would be refused if it were new. */
function findingsIn({ graph }: Inputs, { state, errors, warnings = [] }: ReturnType<typeof open>): Finding[] {
  const ofGraph = state && 'value' in graph ? findingsOf(pinWarnings(state), graph.value.locate) : [];
  return [...errors, ...warnings, ...ofGraph];
}

function positionOf({ state, events }: Partial<Replay>): Position {
  return {
    graph_version: state?.model.graph.graph_version ?? null,
    next_seq: events ? events.length + 1 : null,
  };
}

export function answerCheck(inputs: Inputs): Answer<Checked> {
  const model = modelOf(inputs);
  if ('findings' in model)
    return { ...model, fields: { graph_version: null, counts: { nodes: 0, relations: 0 }, artefacts: [] } };
  const { graph_version, nodes, relations } = model.value.graph;
  const counts = { nodes: nodes.length, relations: relations.length };
  const findings = findingsIn(inputs, { state: emptyState(model.value), errors: [] });
  return { findings, fields: { graph_version, counts, artefacts: artefactsOf(model.value) } };
}

export function answerAdmit(
  inputs: Inputs,
  proposal: Result<Written>,
  revalidate?: boolean,
): Admission & { readonly model?: GraphModel } {
  // Warnings about the past are left out: under `--strict` they would reject every proposal for ever.
  const { state, events = [], errors } = open(inputs);
  if (!state || errors.length > 0 || 'findings' in inputs.graph) return unjudged(errors);
  if ('findings' in proposal) return unjudged(proposal.findings, 'schema');
  return {
    ...admit(proposal.value, { state, events, locate: inputs.graph.value.locate, revalidate }),
    model: state.model,
  };
}

export function answerSchedule(inputs: Inputs): Answer<Scheduled> {
  const opened = open(inputs);
  const { state, errors } = opened;
  const findings = findingsIn(inputs, opened);
  // A refused reservation may be running all the same, so nothing is proposed beside it.
  const plan = state && errors.length === 0 ? schedule(state) : emptySchedule();
  return { findings, fields: { ...positionOf(opened), ...plan } };
}

export function answerReplay(inputs: Inputs): Answer<Replayed> {
  const opened = open(inputs);
  return {
    findings: findingsIn(inputs, opened),
    fields: { ...positionOf(opened), state: opened.state ? summarise(opened.state) : null },
  };
}

/** A picture helps most with a graph that breaks a rule, so any that can be linked is drawn, beside its faults. */
export function answerDraw(inputs: Inputs): Answer<Drawn> {
  const { state, errors: findings } = open(inputs);
  if (state || 'findings' in inputs.graph)
    return { findings, fields: { mermaid: state ? draw(state) : null } };
  const model = readGraph(inputs.graph.value);
  return { findings, fields: { mermaid: 'findings' in model ? null : draw(initialState(model.value)) } };
}
