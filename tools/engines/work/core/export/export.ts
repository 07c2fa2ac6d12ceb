import { groupBy } from '../../../../data/group.js';
import type { Mapping } from '../../../../data/source.js';
import { type Finding, finding, type Result, wholeFile } from '../../../../diagnostics/diagnostic.js';
import { compareText } from '../../../../diagnostics/order.js';
import { quoteAll } from '../../../../diagnostics/wording.js';
import { hashOf } from '../hash.js';
import { referenceOf } from './fields.js';
import { type Identified, joinFullerRecords } from './fuller-records.js';
import { type Issue, readIssue } from './issue.js';
import { invalidExport } from './records.js';
import { type Naming, namingFor } from './reference.js';

export interface IssueExport {
  readonly file: string;
  /** By id, in the order of repositories and numbers. Pull requests are among them. */
  readonly issues: ReadonlyMap<string, Issue>;
  readonly naming: Naming;
  readonly findings: readonly Finding[];
}

/** What `gh` lists when it is given no limit. */
const DEFAULT_LIMIT = 30;
/** The limits that people type are multiples of this. */
const ROUND_NUMBER = 50;

export function isLikeALimit(length: number): boolean {
  return length === DEFAULT_LIMIT || (length > 0 && length % ROUND_NUMBER === 0);
}

/** Each field's spellings, and what cannot be known without it. */
const WANTED: readonly (readonly [names: readonly string[], loss: string])[] = [
  [['state'], 'an issue without it counts as open'],
  [['stateReason', 'state_reason'], 'an issue that was closed without it is not taken to be complete'],
  [['labels'], 'no required label was seen'],
  [['html_url', 'url'], 'a reference that names a repository counts as foreign'],
  [['comments'], 'claims made on other machines were not seen'],
  [['blockedBy'], "GitHub's own blockers were not seen"],
  [['parent', 'parent_issue_url', 'sub_issues_summary'], "GitHub's own parents were not seen"],
  [['subIssues', 'subIssuesSummary', 'sub_issues_summary'], 'sub-issues outside the export were not seen'],
];

export function readExport(file: string, records: readonly Mapping[]): Result<IssueExport> {
  const has = (names: readonly string[]): boolean =>
    records.length === 0 ||
    names.some((name) => records.some((record) => name in record && !isCount(record, name)));
  const lacking = [['number'], ['body', 'payload']].filter((names) => !has(names)).map(([name = '']) => name);
  if (lacking.length > 0)
    return {
      findings: [
        invalidExport(file, `${file} has no ${quoteAll(lacking)}`, `add ${lacking.join(',')} to \`--json\`.`),
      ],
    };
  const identified = records.map((record) => ({ record, reference: referenceOf(record) }));
  if (!identified.every((one): one is Identified => one.reference !== undefined)) {
    const position = identified.findIndex(({ reference }) => !reference) + 1;
    return {
      findings: [invalidExport(file, `record ${position} of ${file} has no \`number\``, 'export it again.')],
    };
  }
  // Exports that were joined may differ in their fields.
  const withReasons = new Set(
    identified
      .filter(({ record }) => 'stateReason' in record || 'state_reason' in record)
      .map(({ reference }) => reference.repository),
  );
  const joined = joinFullerRecords(identified);
  const issues = joined.map(({ record, reference }) =>
    readIssue(record, reference, withReasons.has(reference.repository)),
  );
  const isLost = ([names]: (typeof WANTED)[number]): boolean =>
    !has(names) ||
    (names.includes('state') && joined.some(({ record }) => (record.state ?? null) === null)) ||
    (names.includes('stateReason') && issues.some(({ status }) => status === 'unexplained'));
  const naming = namingFor(issues);
  const findings = [...describeGaps(file, WANTED.filter(isLost)), ...describeLimit(file, issues)];
  return { value: { file, naming, findings, issues: byId(issues, naming) } };
}

/** REST gives the number of comments, not their text. */
function isCount(record: Mapping, name: string): boolean {
  return name === 'comments' && typeof record.comments === 'number';
}

function describeGaps(file: string, gaps: typeof WANTED): Finding[] {
  const fields = gaps.map(([names]) => names.find((name) => !name.includes('_')) ?? '');
  const message = `the export has no ${quoteAll(fields)}, so ${gaps.map(([, loss]) => loss).join('; ')}`;
  const help = `add ${fields.join(',')} to \`gh issue list --json\`, if your gh has ${fields.length > 1 ? 'them' : 'it'}.`;
  return gaps.length > 0 ? [finding('export-incomplete', wholeFile(file), message, help)] : [];
}

/** `gh` lists the newest first, so a limit drops the oldest issues, and a list that reaches #1 is whole. */
function describeLimit(file: string, issues: readonly Issue[]): Finding[] {
  const help = 'add `--state all`, and a `--limit` above the number of issues.';
  const listed = issues.filter(({ isPullRequest }) => !isPullRequest);
  return [...groupBy(listed, ({ repository }) => repository)].flatMap(([repository, own]) => {
    const numbers = new Set(own.map(({ number }) => number));
    if (!isLikeALimit(numbers.size) || (numbers.size !== DEFAULT_LIMIT && numbers.has(1))) return [];
    const where =
      numbers.size === DEFAULT_LIMIT
        ? 'is where gh stops by default'
        : 'may be where its `--limit` stopped it';
    const message = `the export has exactly ${numbers.size} issues${own.length < listed.length ? ` of ${repository}` : ''}, which ${where}, so older issues and their claims may be missing`;
    return finding('export-incomplete', wholeFile(file), message, help);
  });
}

function byId(issues: Issue[], naming: Naming): Map<string, Issue> {
  issues.sort(
    (left, right) => compareText(left.repository ?? '', right.repository ?? '') || left.number - right.number,
  );
  const merged = new Map<string, Issue>();
  groupBy(issues, (issue) => naming.idOf(issue)).forEach((copies, id) => {
    merged.set(id, copies.length === 1 ? copies[0] : merge(copies));
  });
  return merged;
}

/** Pages that shift during an export repeat a record. If the copies differ, nobody knows which is current. */
function merge([first, ...others]: readonly [Issue, ...Issue[]]): Issue {
  const distinct = [...new Map([first, ...others].map((issue) => [hashOf(issue), issue]))]
    .sort(([left], [right]) => compareText(left, right))
    .map(([, issue]) => issue);
  if (distinct.length === 1) return first;
  const chosen = distinct.find(({ status }) => status === 'open') ?? distinct[0] ?? first;
  return {
    ...chosen,
    status: 'open',
    isPullRequest: distinct.every(({ isPullRequest }) => isPullRequest),
    copies: distinct.filter((issue) => issue !== chosen),
    openChildren: distinct.flatMap(({ openChildren }) => openChildren),
    mayLackComments: distinct.some(({ mayLackComments }) => mayLackComments),
    cut: distinct.flatMap(({ cut }) => cut),
    comments: distinct.flatMap(({ comments }) => comments),
    doubts: [
      ...chosen.doubts,
      {
        why: `it stands ${others.length + 1} times in the export, with different content`,
        remedy: 'export it again',
      },
    ],
  };
}
