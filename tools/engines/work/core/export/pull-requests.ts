import type { Mapping } from '../../../../data/source.js';
import type { Result } from '../../../../diagnostics/diagnostic.js';
import { isLikeALimit } from './export.js';
import { connectionOf, mappingOf, referenceOf, textOf } from './fields.js';
import { invalidExport } from './records.js';
import { type IssueReference, referencesIn } from './reference.js';

export interface PullRequest extends IssueReference {
  /** Absent if the export leaves it out. */
  readonly branch?: string;
  /** The issues that it closes or mentions. */
  readonly named: readonly IssueReference[];
  readonly files: readonly string[];
  /** Why it may change more than `files`. */
  readonly unlisted?: string;
}

export interface PullRequests {
  readonly open: readonly PullRequest[];
  readonly mayBeCut: boolean;
}

const FILES_IN_A_LISTING = 100;

export function readPullRequests(file: string, records: readonly Mapping[]): Result<PullRequests> {
  const open: PullRequest[] = [];
  for (const [index, record] of records.entries()) {
    const reference = referenceOf(record);
    if (!reference)
      return {
        findings: [
          invalidExport(file, `record ${index + 1} of ${file} has no \`number\``, 'add number to `--json`.'),
        ],
      };
    // `gh pr list` gives open ones unless it is told otherwise, so one with no state is open.
    if (!['closed', 'merged'].includes(textOf(record.state).trim().toLowerCase()))
      open.push(readPullRequest(record, reference));
  }
  open.sort((left, right) => left.number - right.number);
  return { value: { open, mayBeCut: isLikeALimit(records.length) } };
}

function readPullRequest(record: Mapping, reference: IssueReference): PullRequest {
  const files = connectionOf(record.files).nodes.flatMap((node) => {
    const { path, filename, previous_filename: previous } = mappingOf(node);
    return [textOf(path ?? filename ?? node), textOf(previous)].filter((name) => name !== '');
  });
  return {
    ...reference,
    branch: textOf(record.headRefName ?? mappingOf(record.head).ref) || undefined,
    named: [
      ...connectionOf(record.closingIssuesReferences).nodes.flatMap((node) => referenceOf(node) ?? []),
      ...referencesIn(`${textOf(record.title)}\n${textOf(record.body)}`),
    ],
    files,
    unlisted: findUnlisted(record),
  };
}

function findUnlisted(record: Mapping): string | undefined {
  if ((record.files ?? undefined) === undefined) return 'has no `files` in the export';
  const { nodes, isCut } = connectionOf(record.files);
  const total = record.changedFiles ?? record.changed_files;
  if (isCut || (total === undefined ? nodes.length === FILES_IN_A_LISTING : Number(total) > nodes.length))
    return 'changes more files than the export lists';
  const hasRename = nodes.some((node) => textOf(mappingOf(node).changeType).toUpperCase() === 'RENAMED');
  return hasRename ? 'renames a file whose old path the export leaves out' : undefined;
}
