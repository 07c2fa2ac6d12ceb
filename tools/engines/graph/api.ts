import type { Report } from '../../project/runs/report.js';
import type { Answer } from '../work/io/options.js';
import type { Imported } from './core/import/import.js';
import type { Checked, Drawn, Replayed, Scheduled } from './core/operations.js';
import type { AdmitReport } from './io/admit.js';
import type { AdmitOptions, GraphOptions, ImportOptions, LogOptions } from './io/options.js';

export type { GraphProposal as Proposal } from '../../../generated/spec/graph-admission.schemas.js';
export type { GraphEvent as Event } from '../../../generated/spec/graph-events.schemas.js';
export type { Graph } from '../../../generated/spec/graph-structure.schemas.js';

const engine = () => import('./io/runs.js');

/** Checks a graph's structure, contracts and relations, and derives its artefacts. */
export async function check(options: GraphOptions): Promise<Report & Checked> {
  return (await engine()).runCheck(options);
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
