import type { RecoveryCondition } from '../../../../../generated/spec/work-claims.js';
import { quote, quoteAll } from '../../../../diagnostics/wording.js';
import { mayCover } from '../../../scope/compare.js';
import { readScope } from '../../../scope/scope.js';
import type { Claim } from '../backlog/item.js';
import type { PullRequest, PullRequests } from '../export/pull-requests.js';
import { isExpired } from '../lease.js';
import type { ActContext } from './context.js';

export interface Worktree {
  readonly path: string;
  /** As a claim records it. */
  readonly hash: string;
  readonly branch?: string;
  /** Its uncommitted and untracked paths. Nothing if they cannot be listed. */
  listResidue(): readonly string[] | undefined;
}

/** What the one who recovers can show. */
export interface Inspection {
  readonly pullRequests?: PullRequests;
  /** The worktree that they name, if it is one. */
  readonly named?: Worktree;
  /** Every worktree of the repositories at hand. */
  readonly others: readonly Worktree[];
}

export interface RecoveryCheck {
  readonly name: RecoveryCondition;
  readonly result: 'pass' | 'fail' | 'unknown';
  readonly detail: string;
  readonly help?: string;
}

type CheckOutcome = Omit<RecoveryCheck, 'name'>;

/** Every branch and worktree in which a claim was used, since agents often claim first and branch later. */
interface Trail {
  readonly branches: readonly string[];
  readonly worktrees: readonly string[];
}

const OR_RELEASE = 'An owner who has looked for themselves can release the claim instead.';

/** The conditions that can be seen before the receipt is written. */
export function inspectClaim(context: ActContext, claim: Claim, inspection: Inspection): RecoveryCheck[] {
  const trail = trailOf(context, claim);
  return [
    { name: 'lease-expired', ...inspectLease(context, claim) },
    { name: 'no-active-pull-request', ...inspectPullRequests(context, claim, trail, inspection) },
    { name: 'no-residue', ...inspectWorktrees(context, claim, trail, inspection) },
  ];
}

function trailOf({ item }: ActContext, claim: Claim): Trail {
  const earlier = item.history.links.flatMap(({ receipt }) => receipt.claim ?? []);
  const versions = [claim, ...earlier.filter(({ lock }) => lock.lock_id === claim.lock.lock_id)];
  return {
    branches: versions.map(({ lock }) => lock.branch),
    worktrees: versions.flatMap(({ worktree }) => worktree ?? []),
  };
}

function inspectLease({ planning }: ActContext, { lock }: Claim): CheckOutcome {
  return isExpired(lock, planning.now)
    ? { result: 'pass', detail: `the lease ended at ${lock.lease_expires_at}` }
    : {
        result: 'fail',
        detail: `the lease runs until ${lock.lease_expires_at}`,
        help: 'wait, or ask its holder to release it.',
      };
}

function inspectPullRequests(
  context: ActContext,
  claim: Claim,
  trail: Trail,
  { pullRequests }: Inspection,
): CheckOutcome {
  const unknown = (detail: string): CheckOutcome => ({
    result: 'unknown',
    detail,
    help: `pass \`--prs FILE\`, from \`gh pr list --limit 1000 --json number,state,title,body,headRefName,files,changedFiles\`. ${OR_RELEASE}`,
  });
  if (!pullRequests) return unknown('no pull requests were given');
  const { open, mayBeCut } = pullRequests;
  const tieOf = tieFinder(context, claim, trail);
  const ties = open.flatMap((one) => tieOf(one).map((tie) => `pull request #${one.number} ${tie}`));
  if (ties.length > 0)
    return { result: 'fail', detail: ties.join(', and '), help: 'merge or close it first.' };
  const vague = open.find(({ branch, unlisted }) => branch === undefined || unlisted !== undefined);
  if (vague)
    return unknown(`pull request #${vague.number} ${vague.unlisted ?? 'has no `headRefName` in the export'}`);
  if (mayBeCut)
    return unknown('the list ends on a round number, where gh or its `--limit` may have stopped it');
  return { result: 'pass', detail: 'no open pull request touches it' };
}

function tieFinder(
  { planning, item }: ActContext,
  claim: Claim,
  trail: Trail,
): (one: PullRequest) => string[] {
  const { scope } = readScope(claim);
  const { naming } = planning.source;
  return (one) => {
    const isNamed = one.named.some(({ number, repository = one.repository }) =>
      naming.candidatesFor({ number, repository }).includes(item.id),
    );
    if (isNamed) return [`names ${item.id}`];
    if (one.branch !== undefined && trail.branches.includes(one.branch))
      return [`has its branch ${quote(one.branch)}`];
    const file = one.files.find((path) => mayCover(scope, path));
    return file === undefined ? [] : [`changes ${quote(file)}`];
  };
}

function inspectWorktrees(
  { planning }: ActContext,
  claim: Claim,
  trail: Trail,
  { named, others }: Inspection,
): CheckOutcome {
  const { scope } = readScope(claim);
  const isUsed = ({ hash, branch = 'HEAD' }: Worktree): boolean =>
    trail.worktrees.includes(hash) ||
    (trail.branches.includes(branch) && !planning.rules.commonBranches.includes(branch));
  const worktrees = [...(named ? [named] : []), ...others.filter(({ hash }) => hash !== named?.hash)];
  const seen = worktrees.map((worktree) => {
    const residue = worktree.listResidue();
    // The holder may have moved on to a worktree that no receipt records. There, only its scope can be its own.
    const isOwn = worktree === named || isUsed(worktree);
    return {
      path: worktree.path,
      residue: isOwn ? residue : (residue ?? []).filter((path) => mayCover(scope, path)),
    };
  });
  const dirty = seen.find(({ residue = [] }) => residue.length > 0);
  if (dirty) {
    const detail = `the worktree ${quote(dirty.path)} has uncommitted changes to ${quoteAll(dirty.residue ?? [])}`;
    return { result: 'fail', detail, help: 'commit them, so that nothing is lost.' };
  }
  const unknown = (detail: string): CheckOutcome => ({
    result: 'unknown',
    detail,
    help: `pass \`--worktree DIR\`, the checkout in which its holder worked. ${OR_RELEASE}`,
  });
  if (!named) return unknown('no git worktree was given');
  const unread = seen.find(({ residue }) => residue === undefined);
  if (unread) return unknown(`the worktree ${quote(unread.path)} cannot be read`);
  // A lock in a payload records no worktree, so the one that is named is taken on trust.
  if (trail.worktrees.length > 0 && !worktrees.some(isUsed))
    return unknown(`nothing shows that the claim was used in ${quote(named.path)}`);
  return { result: 'pass', detail: 'nothing is uncommitted' };
}
