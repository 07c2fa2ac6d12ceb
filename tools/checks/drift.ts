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
/** Enough for a hunk's context, wherever among equal lines the hunk is placed. */
const KEPT_LINES = 20;

export function describeChanges(changes: readonly Change[], remedy: string): Finding[] {
  let diffs = 0;
  return changes.flatMap(({ path, before, after, regions, source }): Finding[] => {
    if (before === undefined)
      return [finding('output-missing', wholeFile(path), `${path} has not been generated`, remedy)];
    if (after === undefined)
      return [finding('output-orphan', wholeFile(path), `${path} no longer has a source`, remedy)];
    diffs += 1;
    const part = differingPart(before, after);
    const diff = diffs <= MOST_DIFFS ? unifiedDiff(part) : undefined;
    const places = regions ?? [{ ...wholeFile(path), line: part.firstDifference }];
    const message = regions
      ? 'this region is out of date'
      : `${path} is out of date${source ? ` with ${source}` : ''}`;
    return places.map((place, index) => ({
      ...finding('output-stale', place, message, remedy),
      ...(diff && index === 0 && { diff }),
    }));
  });
}

/** Two texts without most of the lines that they share at their start and at their end. */
interface DifferingPart {
  readonly before: string;
  readonly after: string;
  /** How many lines are left out at the start. */
  readonly skipped: number;
  readonly firstDifference: number;
}

/** The search for a diff is slow over thousands of equal lines, as in a manifest. */
function differingPart(before: string, after: string): DifferingPart {
  const [old, fresh] = [before.split('\n'), after.split('\n')];
  const shortest = Math.min(old.length, fresh.length);
  let [head, tail] = [0, 0];
  while (head < shortest && old[head] === fresh[head]) head += 1;
  while (head + tail < shortest && old[old.length - 1 - tail] === fresh[fresh.length - 1 - tail]) tail += 1;
  const [skipped, dropped] = [Math.max(0, head - KEPT_LINES), Math.max(0, tail - KEPT_LINES)];
  const cut = (lines: readonly string[]): string =>
    lines.slice(skipped, lines.length - dropped).join('\n') + (dropped > 0 ? '\n' : '');
  return { before: cut(old), after: cut(fresh), skipped, firstDifference: Math.min(head + 1, old.length) };
}

function unifiedDiff({ before, after, skipped }: DifferingPart): string | undefined {
  const patch = structuredPatch('', '', before, after, '', '', { context: 1, maxEditLength: 1000 });
  const lines = patch?.hunks.flatMap((hunk) => [
    `@@ -${skipped + hunk.oldStart},${hunk.oldLines} +${skipped + hunk.newStart},${hunk.newLines} @@`,
    ...hunk.lines,
  ]);
  if (!lines) return undefined;
  const hidden = lines.length - MOST_DIFF_LINES;
  return [...lines.slice(0, MOST_DIFF_LINES), ...(hidden > 0 ? [`… and ${hidden} more lines`] : [])].join(
    '\n',
  );
}
