import { type Finding, finding, type Place, wholeFile } from '../../diagnostics/diagnostic.js';
import { quote } from '../../diagnostics/wording.js';
import type { Export } from '../export/export.js';
import type { Comment, Issue } from '../export/issue.js';
import { isOwner, isTrusted, type People } from '../people.js';
import type { Rules } from '../rules/rules.js';
import { receiptsIn } from './comment.js';
import { type Receipt, readReceipt, salvage } from './receipt.js';

export interface StoredReceipt {
  readonly file: string;
  readonly text: string;
}

export interface Seen {
  readonly receipt: Receipt;
  readonly place: Place;
}

/** All that files and comments say about one item. */
export interface Dossier {
  /** By the receipt's id. */
  readonly seen: Map<string, Seen>;
  readonly ignored: { readonly id?: string; readonly finding: Finding }[];
  readonly damaged: { readonly isApproval: boolean; readonly finding: Finding }[];
}

export interface Gathered {
  /** By the item's id, also for items that the export lacks. */
  readonly dossiers: ReadonlyMap<string, Dossier>;
  /** Damaged files that could be about any item. */
  readonly strays: readonly Finding[];
}

export function invalidReceipt(id: string, place: Place, fault: string): Finding {
  const help = 'restore it from another copy or, once you know that nobody is at work under it, remove it.';
  return finding('receipt-invalid', place, `a receipt for ${id} ${fault}`, help);
}

export function gatherReceipts(
  source: Export,
  stored: readonly StoredReceipt[],
  people: People,
  rules: Rules,
): Gathered {
  const dossiers = new Map<string, Dossier>();
  const dossierOf = (id: string): Dossier => {
    const dossier = dossiers.get(id) ?? { seen: new Map(), ignored: [], damaged: [] };
    dossiers.set(id, dossier);
    return dossier;
  };
  const strays = stored.flatMap((file) => addFile(file, source, people, dossierOf));
  for (const [id, issue] of source.issues)
    for (const comment of issue.comments)
      for (const text of receiptsIn(comment.body))
        addComment(dossierOf(id), text, { id, issue, comment }, people, rules);
  return { dossiers, strays };
}

/** Returns the finding for a file that cannot be tied to any item. */
function addFile(
  { file, text }: StoredReceipt,
  { naming }: Export,
  people: People,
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
    repository: receipt.repository ?? undefined,
  })) {
    if (receipt.action !== 'approve' || isOwner(people, receipt.actor))
      dossierOf(id).seen.set(receipt.id, { receipt, place });
    else dossierOf(id).ignored.push({ id: receipt.id, finding: notAnOwner(id, place, receipt.actor) });
  }
  return [];
}

interface Posting {
  readonly id: string;
  readonly issue: Issue;
  readonly comment: Comment;
}

function addComment(dossier: Dossier, text: string, posting: Posting, people: People, rules: Rules): void {
  const { id, comment } = posting;
  const [reading, place] = [readReceipt(text), wholeFile(id)];
  const receipt = 'receipt' in reading ? reading.receipt : undefined;
  const objection = objectionTo(receipt, posting, people, rules);
  if (objection) dossier.ignored.push({ id: receipt?.id, finding: objection });
  else if ('fault' in reading) {
    const fault = `in a comment by ${quote(comment.author)} ${reading.fault}`;
    dossier.damaged.push({
      isApproval: salvage('', text).isApproval,
      finding: invalidReceipt(id, place, fault),
    });
  } else if (!dossier.seen.has(reading.receipt.id))
    dossier.seen.set(reading.receipt.id, { receipt: reading.receipt, place });
}

function objectionTo(
  receipt: Receipt | undefined,
  { id, issue, comment }: Posting,
  people: People,
  rules: Rules,
): Finding | undefined {
  const ignored = (why: string, help: string): Finding =>
    finding('receipt-ignored', wholeFile(id), `a receipt in a comment on ${id} is ignored: ${why}`, help);
  if (!isTrusted(people, comment, rules))
    return ignored(
      `${quote(comment.author)} is not trusted`,
      'if it should count, add its author to `work.trusted`.',
    );
  if (!receipt) return undefined;
  // The repository is not compared, since comments outlive a change of its name.
  if (receipt.number !== issue.number) return ignored(`it is about #${receipt.number}`, 'post it there.');
  const needsOwner = receipt.as_owner || receipt.action === 'approve';
  return needsOwner && !isOwner(people, comment.author)
    ? notAnOwner(id, wholeFile(id), comment.author)
    : undefined;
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
