import type { Graph } from '../../../../generated/spec/graph-structure.schemas.js';
import type { Report } from '../../../project/runs/report.js';
import { extend } from '../core/admit/additions.js';
import type { AdmissionVerdict } from '../core/admit/admit.js';
import { answerAdmit } from '../core/operations.js';
import { append } from '../core/rewrite/append.js';
import type { AdmitOptions } from './options.js';
import { GraphReader } from './reader.js';
import { REWRITTEN_GRAPH_BYTES, rewriteGraph } from './rewrite.js';

export interface AdmitReport extends Report, AdmissionVerdict {
  /** Whether the graph's file was rewritten. */
  readonly applied: boolean;
  /** The version that the graph's file is now at. */
  readonly graph_version: number | null;
  /** The graph's next version, if the proposal was admitted. */
  readonly graph: Graph | null;
}

export async function runAdmit(options: AdmitOptions): Promise<AdmitReport> {
  const reader = new GraphReader(options);
  const proposal = await reader.data(options.proposal, 'proposal');
  const log = await reader.log(options.events);
  // Whoever loses a race is judged again, against what the winner wrote.
  for (;;) {
    const opened = await reader.data(
      options.graph,
      'graph',
      options.apply ? REWRITTEN_GRAPH_BYTES : undefined,
    );
    const { verdict, findings, additions, model } = answerAdmit(
      { graph: opened.written, log },
      proposal.written,
      options.revalidate,
    );
    const report = reader.report(findings);
    const unapplied = {
      ...report,
      ...verdict,
      admitted: report.ok,
      applied: false,
      graph_version: model?.graph.graph_version ?? null,
      graph: null,
    };
    if (!additions || !model || !report.ok) return unapplied;
    const graph = extend(model.graph, additions);
    if (!options.apply) return { ...unapplied, graph };
    const outcome = await rewriteGraph(opened, graph, (layout) => append(layout, model.graph, additions));
    if (outcome === 'written')
      return { ...unapplied, applied: true, graph_version: graph.graph_version, graph };
    if (outcome !== 'outrun')
      return { ...unapplied, ...reader.report([...findings, outcome]), admitted: false };
  }
}
