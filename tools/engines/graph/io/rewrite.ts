import type { Graph } from '../../../../generated/spec/graph-structure.schemas.js';
import { MEGABYTE } from '../../../diagnostics/limits.js';
import type { Edit } from '../../../emit/splice.js';
import { notWritten, type Rewritten } from '../../../project/rewrite-file.js';
import { editsFor, type Layout } from '../core/rewrite/layout.js';
import type { Opened } from './reader.js';
import { replaceIfUnchanged } from './replace.js';

/** A graph that is changed is in memory several times over. One of this size fits in a 1 GB heap. */
export const REWRITTEN_GRAPH_BYTES = 50 * MEGABYTE;

/** Edits a graph's file so that it holds `next`. */
export async function rewriteGraph(
  { path, source, file }: Opened,
  next: Graph,
  edit: (layout: Layout) => Edit[],
): Promise<Rewritten> {
  if (!path || !source) throw new TypeError('only a graph file can be rewritten');
  const edits = editsFor(source, next, edit);
  if (edits)
    return replaceIfUnchanged({ path, name: source.file, file, limit: REWRITTEN_GRAPH_BYTES }, edits);
  return notWritten(
    source.file,
    'editing it would alter other values',
    'write what is to change out in full, with no YAML anchors, aliases or merges.',
  );
}
