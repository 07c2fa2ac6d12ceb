import { groupBy } from '../../../../data/group.js';
import { isList, type Mapping } from '../../../../data/source.js';
import { connectionOf, mappingOf } from './fields.js';
import { hasCutComments } from './issue.js';
import { type IssueReference, namingFor } from './reference.js';

export interface Identified {
  readonly record: Mapping;
  readonly reference: IssueReference;
}

/**
 * `gh issue list` stops at 100 comments, and `gh issue view` gives them all. The two records of such an issue complete
 * each other, so they become equal unless they differ in another field.
 */
export function joinFullerRecords(records: readonly Identified[]): readonly Identified[] {
  if (!records.some(({ record }) => hasCutComments(record))) return records;
  const naming = namingFor(records.map(({ reference }) => reference));
  return [...groupBy(records, ({ reference }) => naming.idOf(reference)).values()].flatMap(join);
}

function join(copies: readonly Identified[]): readonly Identified[] {
  const countIn = ({ comments }: Mapping): number => connectionOf(comments).nodes.length;
  const cut = copies.find(({ record }) => hasCutComments(record) && !isViewed(record));
  if (!cut) return copies;
  const [fullest] = copies
    .map(({ record }) => record)
    .filter((record) => isViewed(record) || !hasCutComments(record))
    .sort((left, right) => countIn(right) - countIn(left));
  const total = Math.max(
    Number(mappingOf(cut.record.comments).totalCount ?? 0),
    countIn(cut.record) + (isList(cut.record.comments) ? 0 : 1),
  );
  if (!fullest || countIn(fullest) < total) return copies;
  const comments = { nodes: connectionOf(fullest.comments).nodes, totalCount: countIn(fullest) };
  return copies.map((copy) =>
    countIn(copy.record) < countIn(cut.record)
      ? copy
      : { ...cut, record: { ...cut.record, ...copy.record, comments } },
  );
}

/** A listing has the body. A record of only the comments is the one that was asked for, and is whole even at 100. */
function isViewed(record: Mapping): boolean {
  return isList(record.comments) && !('body' in record || 'payload' in record);
}
