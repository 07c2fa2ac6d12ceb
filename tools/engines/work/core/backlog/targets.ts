import type { Path } from '../../../../data/source.js';
import type { IssueReference } from '../export/reference.js';
import type { Dependency } from '../payload/payload.js';
import type { Backlog } from './backlog.js';
import { type Dispute, disputeOver } from './disputes.js';
import { approvalSettling } from './holdups.js';
import type { Item } from './item.js';

/** `unexplained`: closed for a reason that the export leaves out. */
export type TargetProgress =
  'complete' | 'open' | 'abandoned' | 'disputed' | 'unexplained' | 'absent' | 'foreign';

/** An issue or pull request that an item waits for or follows. */
export interface AwaitedTarget {
  readonly id: string;
  readonly effect: 'wait' | 'follow';
  readonly progress: TargetProgress;
  readonly dispute?: Dispute;
  /** Where the payload names it. Absent for one of GitHub's own links. */
  readonly path?: Path;
}

export function progressOf(
  { source, items, rules }: Backlog,
  reference: IssueReference,
  from: IssueReference,
): TargetProgress {
  const id = source.naming.idOf(reference, from);
  const issue = source.issues.get(id);
  const item = items.get(id);
  if (!issue) return source.naming.isForeign(reference) ? 'foreign' : 'absent';
  if (item && disputeOver(item, rules)) return 'disputed';
  if (!item?.isFinal || issue.status === 'complete' || issue.status === 'abandoned') return issue.status;
  if (item.state !== 'done') return 'abandoned';
  // Whoever can edit an issue can write `done` into its lock.
  return item.history.tips.length > 0 ? 'complete' : issue.status;
}

/** Each target that is not complete, once. A dispute that an owner has settled for this item counts as complete. */
export function unfinishedTargets(
  item: Item,
  children: readonly string[],
  backlog: Backlog,
): AwaitedTarget[] {
  const count = (item.payload?.dependencies.length ?? 0) + item.issue.blockedBy.length + children.length;
  return count > 0 ? unfinishedAmong(linksOf(item, children, backlog), item, backlog) : [];
}

interface Link extends Pick<AwaitedTarget, 'path'> {
  readonly effect: Dependency['effect'];
  readonly target: IssueReference;
}

function linksOf({ payload, issue }: Item, children: readonly string[], { items }: Backlog): Link[] {
  const written = (payload?.dependencies ?? []).map(
    ({ effect, target, index }): Link => ({
      effect,
      target,
      path: ['dependencies', index, 'ref'],
    }),
  );
  // A child that was closed as completed is finished only if its receipts agree.
  const closed = children
    .flatMap((id) => items.get(id)?.issue ?? [])
    .filter(({ status }) => status === 'complete');
  return written.concat(issue.blockedBy.concat(closed).map((target) => ({ effect: 'wait', target })));
}

function unfinishedAmong(links: readonly Link[], item: Item, backlog: Backlog): AwaitedTarget[] {
  const targets = new Map<string, AwaitedTarget>();
  for (const { effect, target, path } of links) {
    if (effect !== 'wait' && effect !== 'follow') continue;
    const id = backlog.source.naming.idOf(target, item.issue);
    const progress = progressOf(backlog, target, item.issue);
    const disputed = progress === 'disputed' ? backlog.items.get(id) : undefined;
    const dispute = disputed && disputeOver(disputed, backlog.rules);
    if (progress === 'complete' || (dispute && approvalSettling(item.history, dispute.subject))) continue;
    if (targets.get(id)?.effect !== 'wait') targets.set(id, { id, effect, progress, path, dispute });
  }
  return [...targets.values()];
}

/** Whether GitHub knows of blockers that the export does not name. */
export function hasUnlistedBlockers({ issue }: Item): boolean {
  return issue.cut.includes('blockedBy') || issue.counts.blockers > issue.blockedBy.length;
}

/** Whether its descendants may have to wait for something that cannot be named. */
export function mayHandDownMore(item: Item): boolean {
  const { issue, versions, payload } = item;
  return (
    hasUnlistedBlockers(item) ||
    issue.copies?.some(({ blockedBy }) => blockedBy.length > 0) === true ||
    versions.some(
      (version) =>
        version.hasUnreadDependencies ||
        (version !== payload && version.dependencies.some(({ effect }) => effect === 'wait')),
    )
  );
}
