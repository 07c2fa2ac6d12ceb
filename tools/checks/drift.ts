import { structuredPatch } from 'diff';
import { type Finding, finding, type Place, wholeFile } from '../diagnostics/diagnostic.js';

/** One difference between the project as it is and as it should be. `generate` makes it; `check` reports it. */
export interface Change {
  readonly path: string;
  /** Absent if the file is to be created. Line endings are normalised. */
  readonly before?: string;
  /** Absent if the file is to be removed. */
  readonly after?: string;
  /** For a document, the regions that are stale. */
  readonly regions?: readonly Place[];
  /** What an output is made from. */
  readonly source?: string;
}

/** Past this many stale files the diffs only bury the remedy. */
const MOST_DIFFS = 20;
const MOST_DIFF_LINES = 40;

export function describeChanges(changes: readonly Change[], remedy: string): Finding[] {
  let diffs = 0;
  return changes.flatMap(({ path, before, after, regions, source }): Finding[] => {
    if (before === undefined)
      return [finding('output-missing', wholeFile(path), `${path} has not been generated`, remedy)];
    if (after === undefined)
      return [finding('output-orphan', wholeFile(path), `${path} no longer has a source`, remedy)];
    diffs += 1;
    const diff = diffs <= MOST_DIFFS ? unifiedDiff(before, after) : undefined;
    const places = regions ?? [{ ...wholeFile(path), line: firstDifference(before, after) }];
    const message = regions
      ? 'this region is out of date'
      : `${path} is out of date${source ? ` with ${source}` : ''}`;
    return places.map((place, index) => ({
      ...finding('output-stale', place, message, remedy),
      ...(diff && index === 0 && { diff }),
    }));
  });
}

function firstDifference(before: string, after: string): number {
  const [old, fresh] = [before.split('\n'), after.split('\n')];
  const index = old.findIndex((line, row) => line !== fresh[row]);
  return index < 0 ? old.length : index + 1;
}

function unifiedDiff(before: string, after: string): string | undefined {
  const patch = structuredPatch('', '', before, after, '', '', { context: 1, maxEditLength: 1000 });
  const lines = patch?.hunks.flatMap((hunk) => [
    `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
    ...hunk.lines,
  ]);
  if (!lines) return undefined;
  const hidden = lines.length - MOST_DIFF_LINES;
  return [...lines.slice(0, MOST_DIFF_LINES), ...(hidden > 0 ? [`… and ${hidden} more lines`] : [])].join(
    '\n',
  );
}
