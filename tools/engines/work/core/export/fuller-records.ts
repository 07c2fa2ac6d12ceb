import type { Mapping } from '../../../../data/source.js';
import { groupBy } from '../../../group.js';
import { connectionOf } from './fields.js';
import { hasCutComments } from './issue.js';
import { type IssueReference, namingFor } from './reference.js';

export type Identified = readonly [record: Mapping, reference: IssueReference];

/**
 * `gh issue list` stops at 100 comments, and `gh issue view` gives them all. The two records of such an issue complete
 * each other, so they become equal unless they differ in another field.
 */
export function joinFullerRecords(records: readonly Identified[]): readonly Identified[] {
  if (!records.some(([record]) => hasCutComments(record))) return records;
  const naming = namingFor(records.map(([, reference]) => reference));
  return [...groupBy(records, ([, reference]) => naming.idOf(reference)).values()].flatMap(join);
}

function join(copies: readonly Identified[]): readonly Identified[] {
  const countIn = ({ comments }: Mapping): number => connectionOf(comments).nodes.length;
  const cut = copies.find(([record]) => hasCutComments(record));
  const [fullest] = copies
    .map(([record]) => record)
    .filter((record) => !hasCutComments(record))
    .sort((left, right) => countIn(right) - countIn(left));
  if (!cut || !fullest || countIn(fullest) <= countIn(cut[0])) return copies;
  return copies.map(([record, reference]) =>
    countIn(record) < countIn(cut[0])
      ? [record, reference]
      : [{ ...cut[0], ...record, comments: fullest.comments ?? [] }, cut[1]],
  );
}
