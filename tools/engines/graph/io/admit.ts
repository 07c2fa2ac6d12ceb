import { resolve } from 'node:path';
import type { Graph } from '../../../../generated/spec/graph-structure.schemas.js';
import { type Finding, finding, wholeFile } from '../../../diagnostics/diagnostic.js';
import { spliceStored } from '../../../emit/splice.js';
import type { Report } from '../../../project/runs/report.js';
import { describeFailure, failureOf } from '../../../project/stores/store.js';
import { encode } from '../../../project/text-file.js';
import { type Additions, extend } from '../core/admit/additions.js';
import type { AdmissionVerdict } from '../core/admit/admit.js';
import { editsFor } from '../core/admit/rewrite.js';
import { answerAdmit } from '../core/operations.js';
import type { AdmitOptions } from './options.js';
import { GraphReader, type Opened } from './reader.js';
import { replaceIfUnchanged } from './replace.js';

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
    const opened = await reader.data(options.graph, 'graph');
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
    const outcome = await write(resolve(reader.cwd, String(options.graph)), opened, model.graph, additions);
    if (outcome === true) return { ...unapplied, applied: true, graph_version: graph.graph_version, graph };
    if (outcome !== false) return { ...unapplied, ...reader.report([...findings, outcome]), admitted: false };
  }
}

/** False if the file changed after it was read. */
async function write(
  path: string,
  { source, file }: Opened,
  graph: Graph,
  additions: Additions,
): Promise<boolean | Finding> {
  if (!source || !file) throw new TypeError('`apply` needs the path of a graph file');
  const failed = (reason: string, help: string): Finding =>
    finding('write-failed', wholeFile(source.file), `${source.file} was not changed: ${reason}`, help);
  const edits = editsFor(source, graph, additions);
  if (!edits)
    return failed(
      'adding to it would alter other values',
      'write `graph_version` and the top-level lists out in full, with no YAML anchors, aliases or merges.',
    );
  try {
    return await replaceIfUnchanged(
      path,
      encode(file.stored, file.encoding),
      encode(spliceStored(file.stored, edits), file.encoding),
    );
  } catch (error) {
    return failed(
      describeFailure(failureOf(error)),
      'check that it is an ordinary file, and that it and its folder can be written.',
    );
  }
}
