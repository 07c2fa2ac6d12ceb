import { isList, type Mapping, type Value } from '../../../../data/source.js';
import {
  associationOf,
  authorOf,
  connectionOf,
  labelNames,
  mappingOf,
  referenceOf,
  textOf,
  urlOf,
} from './fields.js';
import { type IssueReference, readReference } from './reference.js';

/** `unexplained`: closed, in an export that leaves out the reason. */
export type Status = 'open' | 'complete' | 'abandoned' | 'unexplained';

export interface IssueComment {
  readonly author: string;
  readonly association: string;
  readonly body: string;
  readonly alteration?: 'edited' | 'hidden';
}

export interface Doubt {
  readonly why: string;
  readonly remedy: string;
}

/** One record of an export, whichever shape it had. */
export interface Issue extends IssueReference {
  readonly title: string;
  readonly url: string;
  readonly body: string;
  /** A fixture may give the payload itself, in place of a body. */
  readonly payload?: Value;
  readonly status: Status;
  readonly wasReopened: boolean;
  readonly isPullRequest: boolean;
  /** Absent if the export has none. */
  readonly labels?: readonly string[];
  readonly author: string;
  readonly association: string;
  readonly comments: readonly IssueComment[];
  readonly blockedBy: readonly IssueReference[];
  readonly parent?: IssueReference;
  readonly openChildren: readonly IssueReference[];
  /** How many open blockers and children GitHub counts, where the export has only counts. */
  readonly counts: { readonly blockers: number; readonly children: number };
  /** The fields whose lists were cut short. */
  readonly cut: readonly string[];
  /** Whether a claim may be among comments that the export left out. */
  readonly mayLackComments: boolean;
  /** Why the record cannot be relied on. */
  readonly doubts: readonly Doubt[];
  /** The other records that the export has under its number, if they differ. */
  readonly copies?: readonly Issue[];
}

const COMMENTS_IN_A_LISTING = 100;

const PULL_REQUEST_FIELDS = ['headRefName', 'baseRefName', 'mergedAt', 'merged_at', 'isDraft'];
const STATES = ['open', 'closed', 'merged'];
const UNKNOWN_STATE: Doubt = { why: 'its `state` is neither open nor closed', remedy: 'export it again' };

type Standing = Pick<Issue, 'status' | 'wasReopened' | 'isPullRequest' | 'mayLackComments' | 'doubts'>;
type Links = Pick<Issue, 'blockedBy' | 'parent' | 'openChildren' | 'counts' | 'cut'>;

/** `hasReasons` says whether the export has `stateReason` for the record's repository. */
export function readIssue(record: Mapping, reference: IssueReference, hasReasons: boolean): Issue {
  return Object.assign(
    contentOf(record, reference),
    standingOf(record, reference, hasReasons),
    linksOf(record),
  );
}

function contentOf(record: Mapping, reference: IssueReference): Omit<Issue, keyof Standing | keyof Links> {
  return {
    number: reference.number,
    repository: reference.repository,
    host: reference.host,
    title: textOf(record.title),
    url: urlOf(record),
    body: linesOf(record.body),
    payload: record.payload,
    labels: record.labels === undefined ? undefined : labelNames(record.labels),
    author: authorOf(record),
    association: associationOf(record),
    comments: connectionOf(record.comments).nodes.map(readComment),
  };
}

function readComment(node: Value): IssueComment {
  const comment = mappingOf(node);
  return {
    author: authorOf(comment),
    association: associationOf(comment),
    body: linesOf(comment.body),
    alteration: alterationOf(comment),
  };
}

function standingOf(record: Mapping, reference: IssueReference, hasReasons: boolean): Standing {
  const reason = wordOf(record.stateReason ?? record.state_reason);
  const state = wordOf(record.state ?? 'open');
  const isPullRequest = isOfPullRequest(record);
  const mayLackComments = hasCutComments(record);
  const doubts = STATES.includes(state) ? [] : [UNKNOWN_STATE];
  if (mayLackComments) doubts.push(cutComments(reference));
  return {
    status: isPullRequest ? pullRequestStatus(record, state) : issueStatus(state, reason, hasReasons),
    wasReopened: reason === 'reopened',
    isPullRequest,
    mayLackComments,
    doubts,
  };
}

function wordOf(value: Value | undefined): string {
  return textOf(value).trim().toLowerCase();
}

function isOfPullRequest(record: Mapping): boolean {
  return (
    PULL_REQUEST_FIELDS.some((name) => name in record) ||
    Boolean(record.pull_request || record.isPullRequest) ||
    /\/pull\/\d+$/.test(urlOf(record))
  );
}

export function hasCutComments({ comments }: Mapping): boolean {
  return connectionOf(comments).isCut || (isList(comments) && comments.length === COMMENTS_IN_A_LISTING);
}

function cutComments({ number }: IssueReference): Doubt {
  return {
    why: 'its comments were cut short, and a later one may be a claim',
    remedy: `append \`gh issue view ${number} --json number,url,comments\` to the export`,
  };
}

function alterationOf(comment: Mapping): IssueComment['alteration'] {
  if (comment.isMinimized === true || comment.minimized) return 'hidden';
  const { includesCreatedEdit, lastEditedAt, created_at: created, updated_at: updated } = comment;
  return includesCreatedEdit === true || lastEditedAt || (created && updated && created !== updated)
    ? 'edited'
    : undefined;
}

function linksOf(record: Mapping): Links {
  const blockers = connectionOf(record.blockedBy);
  const children = connectionOf(record.subIssues);
  const blockedBy = referencesOf(blockers.nodes);
  const cut = blockers.isCut || blockedBy.length < blockers.nodes.length ? ['blockedBy'] : [];
  if (children.isCut) cut.push('subIssues');
  return {
    blockedBy,
    parent: referenceOf(record.parent) ?? readReference(record.parent_issue_url),
    openChildren: referencesOf(children.nodes.filter(isOpenNode)),
    counts: countsOf(record),
    cut,
  };
}

function referencesOf(nodes: readonly Value[]): IssueReference[] {
  return nodes.flatMap((node) => referenceOf(node) ?? []);
}

function isOpenNode(node: Value): boolean {
  return textOf(mappingOf(node).state).toLowerCase() !== 'closed';
}

function countsOf(record: Mapping): Issue['counts'] {
  const subIssues = mappingOf(record.sub_issues_summary ?? record.subIssuesSummary);
  return {
    blockers: Number(mappingOf(record.issue_dependencies_summary).blocked_by ?? 0),
    children: Number(subIssues.total ?? 0) - Number(subIssues.completed ?? 0),
  };
}

function linesOf(body: Value | undefined): string {
  const text = textOf(body);
  const unmarked = text.startsWith('\ufeff') ? text.slice(1) : text;
  return unmarked.includes('\r') ? unmarked.replace(/\r\n?/g, '\n') : unmarked;
}

function issueStatus(state: string, reason: string, hasReasons: boolean): Status {
  if (state === 'merged') return 'complete';
  if (state !== 'closed') return 'open';
  if (!hasReasons) return 'unexplained';
  return reason === '' || reason === 'completed' ? 'complete' : 'abandoned';
}

function pullRequestStatus(record: Mapping, state: string): Status {
  const mergedAt = mappingOf(record.pull_request).merged_at ?? record.merged_at ?? record.mergedAt;
  if (state === 'merged' || record.merged === true || (state === 'closed' && mergedAt)) return 'complete';
  return state === 'closed' ? 'abandoned' : 'open';
}
