import { type Finding, finding, type Place, wholeFile } from '../../../../diagnostics/diagnostic.js';
import { quote } from '../../../../diagnostics/wording.js';
import type { IssueExport } from '../export/export.js';
import type { Issue, IssueComment } from '../export/issue.js';
import { isOwner, isTrusted, type People, posterOf } from '../people.js';
import type { Rules } from '../rules/rules.js';
import { readPosted, receiptsIn } from './comment.js';
import { fileNameOf, type Receipt, readReceipt, salvage } from './receipt.js';

export interface StoredReceipt {
  readonly file: string;
  readonly text: string;
}

export function storedFormOf(receipt: Receipt): StoredReceipt {
  return { file: fileNameOf(receipt), text: JSON.stringify(receipt) };
}

export interface Seen {
  readonly receipt: Receipt;
  readonly place: Place;
  /** Whether the gates that it passed are only the word of a comment's author, who is no owner. */
  readonly needsBacking: boolean;
}

/** All that files and comments say about one item. */
export interface Dossier {
  /** By the receipt's id. */
  readonly seen: Map<string, Seen>;
  /** The ids of those that a comment gives to other machines. */
  readonly posted: Set<string>;
  readonly ignored: { readonly id?: string; readonly finding: Finding }[];
  /** With an id, a whole copy of the receipt makes up for it. */
  readonly damaged: { readonly id?: string; readonly isApproval: boolean; readonly finding: Finding }[];
}

export interface GatheredReceipts {
  /** By the item's id, also for items that the export lacks. */
  readonly dossiers: ReadonlyMap<string, Dossier>;
  /** Damaged files that could be about any item. */
  readonly strays: readonly Finding[];
}

interface GatheringContext {
  readonly naming: IssueExport['naming'];
  readonly people: People;
  readonly rules: Rules;
  /** Comments outlive a change of the repository's name, and so show what an old name has become. */
  readonly renamed: Map<string, string | undefined>;
}

export function invalidReceipt(id: string, place: Place, fault: string): Finding {
  const help = 'restore it from another copy or, once you know that nobody is at work under it, remove it.';
  return finding('receipt-invalid', place, `a receipt for ${id} ${fault}`, help);
}

export function gatherReceipts(
  source: IssueExport,
  stored: readonly StoredReceipt[],
  people: People,
  rules: Rules,
): GatheredReceipts {
  const dossiers = new Map<string, Dossier>();
  const dossierOf = (id: string): Dossier => {
    const dossier = dossiers.get(id) ?? { seen: new Map(), posted: new Set(), ignored: [], damaged: [] };
    dossiers.set(id, dossier);
    return dossier;
  };
  const context = { naming: source.naming, people, rules, renamed: new Map<string, string | undefined>() };
  source.issues.forEach((issue, id) => {
    for (const comment of issue.comments)
      for (const text of receiptsIn(comment.body))
        addComment(
          dossierOf(id),
          text,
          { id, issue, comment: { ...comment, author: posterOf(people, comment.author) } },
          context,
        );
  });
  const strays = stored.flatMap((file) => addFile(file, context, dossierOf));
  return { dossiers, strays };
}

/** Returns the finding for a file that cannot be tied to any item. */
function addFile(
  { file, text }: StoredReceipt,
  { naming, people, renamed }: GatheringContext,
  dossierOf: (id: string) => Dossier,
): Finding[] {
  const [reading, place] = [readReceipt(text), wholeFile(file)];
  if ('fault' in reading) {
    const { numbers, isApproval } = salvage(file, text);
    for (const id of numbers.flatMap((number) => naming.candidatesFor({ number })))
      dossierOf(id).damaged.push({ isApproval, finding: invalidReceipt(id, place, reading.fault) });
    return numbers.length === 0 ? [invalidReceipt('an unknown item', place, reading.fault)] : [];
  }
  const { receipt } = reading;
  for (const id of naming.candidatesFor({
    number: receipt.number,
    repository: renamed.get(receipt.repository ?? '') ?? receipt.repository ?? undefined,
  })) {
    if (receipt.action !== 'approve' || isOwner(people, receipt.actor))
      dossierOf(id).seen.set(receipt.id, { receipt, place, needsBacking: false });
    else dossierOf(id).ignored.push({ id: receipt.id, finding: notAnOwner(id, place, receipt.actor) });
  }
  return [];
}

interface Posting {
  readonly id: string;
  readonly issue: Issue;
  readonly comment: IssueComment;
}

function addComment(dossier: Dossier, text: string, posting: Posting, context: GatheringContext): void {
  const [{ id, issue, comment }, { people, renamed }] = [posting, context];
  const [reading, place] = [readPosted(text), wholeFile(id)];
  const receipt = 'receipt' in reading ? reading.receipt : undefined;
  const objection = objectionTo(receipt, posting, context);
  if (objection) dossier.ignored.push({ id: receipt?.id, finding: objection });
  else if ('fault' in reading) {
    const fault = `in a comment by ${quote(comment.author)} ${reading.fault}`;
    const { id: key, isApproval } = salvage('', text);
    dossier.damaged.push({ id: key, isApproval, finding: invalidReceipt(id, place, fault) });
  } else {
    const { id: key, repository } = reading.receipt;
    if (repository !== null && repository !== issue.repository) renamed.set(repository, issue.repository);
    const needsBacking =
      people.owners.length > 0 && (!isOwner(people, comment.author) || comment.alteration !== undefined);
    dossier.posted.add(key);
    if (dossier.seen.get(key)?.needsBacking !== false)
      dossier.seen.set(key, { receipt: reading.receipt, place, needsBacking });
  }
}

function objectionTo(
  receipt: Receipt | undefined,
  { id, issue, comment }: Posting,
  { naming, people, rules }: GatheringContext,
): Finding | undefined {
  const ignored = (why: string, help: string): Finding =>
    finding('receipt-ignored', wholeFile(id), `a receipt in a comment on ${id} is ignored: ${why}`, help);
  if (!isTrusted(people, comment, rules))
    return ignored(
      `${quote(comment.author)} is not trusted`,
      'if it should count, add its author to `work.trusted`.',
    );
  if (!receipt) return undefined;
  const about = { number: receipt.number, repository: receipt.repository ?? undefined };
  // A repository that the export does not know is taken for an earlier name.
  const target = naming.idOf(naming.isForeign(about) ? { number: about.number } : about, issue);
  if (target !== id) return ignored(`it is about ${target}`, 'post it there.');
  if (!receipt.as_owner && receipt.action !== 'approve') return undefined;
  if (!isOwner(people, comment.author)) return notAnOwner(id, wholeFile(id), comment.author);
  // Anyone with write access can edit or hide a comment, and its author stays the same.
  return (
    comment.alteration &&
    ignored(
      `it is an owner's, and the comment was ${comment.alteration}`,
      'an owner posts it again, as a new comment.',
    )
  );
}

function notAnOwner(id: string, place: Place, name: string): Finding {
  const message = `an owner's receipt for ${id} is ignored: it comes from ${quote(name)}, who is not an owner`;
  return finding(
    'receipt-ignored',
    place,
    message,
    'one of `work.owners` must write it, and post it from their own account.',
  );
}
