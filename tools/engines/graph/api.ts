import type { Report } from '../../project/runs/report.js';
import type { Answer } from '../work/io/options.js';
import type { Imported } from './core/import/import.js';
import type { Checked, Drawn, Replayed, Scheduled } from './core/operations.js';
import type { Proposed } from './core/propose.js';
import type { Recorded } from './core/record.js';
import type { ActivateReport } from './io/activate.js';
import type { AdmitReport } from './io/admit.js';
import type {
  ActivateOptions,
  AdmitOptions,
  GraphOptions,
  ImportOptions,
  LogOptions,
  ProposeOptions,
  RecordOptions,
} from './io/options.js';

export type { GraphProposal as Proposal } from '../../../generated/spec/graph-admission.schemas.js';
export type { GraphEvent as Event } from '../../../generated/spec/graph-events.schemas.js';
export type { Graph } from '../../../generated/spec/graph-structure.schemas.js';

const engine = () => import('./io/runs.js');

/** Checks a graph's structure, contracts and relations, and derives its artefacts. */
export async function check(options: GraphOptions): Promise<Report & Checked> {
  return (await engine()).runCheck(options);
}

/** Makes PROPOSED nodes ACTIVE, if their contracts are sound. A graph that is given by its path is rewritten. */
export async function activate(options: ActivateOptions): Promise<ActivateReport> {
  return (await engine()).runActivate(options);
}

/** A proposal with all that the children inherit, and with each judgement left blank. */
export async function propose(options: ProposeOptions): Promise<Report & Proposed> {
  return (await engine()).runPropose(options);
}

/** Runs a proposal through the gates. It writes only with `apply`, and only if the report is `ok`. */
export async function admit(options: AdmitOptions): Promise<AdmitReport> {
  if (options.apply && typeof options.graph !== 'string')
    throw new TypeError('`apply` needs the path of a graph file');
  return (await engine()).runAdmit(options);
}

/** The actions that can be reserved now, and why each other one waits. */
export async function schedule(options: LogOptions): Promise<Report & Scheduled> {
  return (await engine()).runSchedule(options);
}

/** Numbers, stamps and judges events, and appends them to a log if the report is `ok`. */
export async function record(options: RecordOptions): Promise<Report & Recorded> {
  if (typeof options.events !== 'string') throw new TypeError('`events` must be the path of the log');
  return (await engine()).runRecord(options, [options.event]);
}

/** The state that a log reduces to. */
export async function replay(options: LogOptions): Promise<Report & Replayed> {
  return (await engine()).runReplay(options);
}

/** A graph of PROPOSED nodes from an export of issues. */
export async function importIssues(options: ImportOptions): Promise<Answer<Imported>> {
  return (await import('./io/import.js')).runImport(options);
}

/** The graph as a Mermaid flowchart. */
export async function draw(options: LogOptions): Promise<Report & Drawn> {
  return (await engine()).runDraw(options);
}
