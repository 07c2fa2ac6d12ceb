import type { Graph } from '../../../../generated/spec/graph-structure.schemas.js';
import type { Report } from '../../../project/runs/report.js';
import { answerActivate } from '../core/activate.js';
import { assign } from '../core/rewrite/assign.js';
import type { ActivateOptions } from './options.js';
import { GraphReader } from './reader.js';
import { REWRITTEN_GRAPH_BYTES, rewriteGraph } from './rewrite.js';

export interface ActivateReport extends Report {
  /** The nodes that were PROPOSED, and are now ACTIVE. */
  readonly activated: readonly string[];
  readonly graph_version: number | null;
  /** The graph as it now is, unless the activation was refused. */
  readonly graph: Graph | null;
}

export async function runActivate(options: ActivateOptions): Promise<ActivateReport> {
  const reader = new GraphReader(options);
  const log = await reader.log(options.events);
  const refused = { activated: [], graph_version: null, graph: null };
  // Whoever loses a race is judged again, against what the winner wrote.
  for (;;) {
    const opened = await reader.data(options.graph, 'graph', REWRITTEN_GRAPH_BYTES);
    const { findings, graph, activated, assignments } = answerActivate(
      { graph: opened.written, log },
      [options.node].flat(),
    );
    const report = reader.report(findings);
    if (!graph) return { ...report, ...refused };
    const outcome =
      opened.file && assignments.length > 0
        ? await rewriteGraph(opened, graph, (layout) => assignments.map((one) => assign(layout, one)))
        : 'written';
    if (outcome === 'written') return { ...report, activated, graph_version: graph.graph_version, graph };
    if (outcome !== 'outrun') return { ...reader.report([outcome]), ...refused };
  }
}
