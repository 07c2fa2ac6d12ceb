import { quote } from '../../../../diagnostics/wording.js';
import { describeCycle } from '../../../waits/deadlocks.js';
import type { Backlog } from '../backlog/backlog.js';
import type { Item } from '../backlog/item.js';
import type { Relations } from '../backlog/relations.js';
import { type AwaitedTarget, hasUnlistedBlockers, type TargetProgress } from '../backlog/targets.js';
import { commandFor, listIds } from '../names.js';
import type { ItemReason } from './reason.js';

/** The other work that an item waits for. */
export function waitReasons(item: Item, backlog: Backlog, relations: Relations): ItemReason[] {
  const reasons = deadlock(item, backlog, relations).concat(
    (relations.targetsOf.get(item.id) ?? []).map((target) => targetReason(item, target, backlog)),
    inheritance(item, relations),
    children(item, relations),
  );
  if (hasUnlistedBlockers(item)) {
    const remedy = 'export it with the whole of `blockedBy`';
    reasons.push({
      code: 'dependency-unlisted',
      message: 'has blockers on GitHub that the export does not name',
      remedy,
    });
  }
  return reasons;
}

export function hasUnlistedChildren({ id, issue }: Item, { childrenOf }: Relations): boolean {
  return issue.cut.includes('subIssues') || issue.counts.children > (childrenOf.get(id)?.length ?? 0);
}

interface Wording {
  readonly code: ItemReason['code'];
  readonly which: string;
  readonly remedy: string;
  readonly mistake?: NonNullable<ItemReason['mistake']>['code'];
}

const WORDINGS: Readonly<Record<Exclude<TargetProgress, 'complete' | 'open' | 'disputed'>, Wording>> = {
  abandoned: {
    code: 'dependency-abandoned',
    which: 'ended without its result',
    remedy: 'drop the dependency, or point it at what replaced that work',
    mistake: 'dependency-abandoned',
  },
  unexplained: {
    code: 'dependency-unknown',
    which: 'was closed for a reason that the export leaves out',
    remedy: 'export the issues with `stateReason`',
  },
  absent: {
    code: 'dependency-unknown',
    which: 'is not in the export',
    remedy: 'correct the number, or export closed issues and pull requests too',
    mistake: 'dependency-unknown',
  },
  foreign: {
    code: 'dependency-unknown',
    which: 'is in a repository that the export does not cover',
    remedy: "add that repository's issues to the export",
    mistake: 'dependency-foreign',
  },
};

function targetReason(
  item: Item,
  { id, effect, progress, path, dispute }: AwaitedTarget,
  backlog: Backlog,
): ItemReason {
  const verb = effect === 'follow' ? 'follows' : 'waits for';
  if (dispute)
    return {
      code: 'dependency-disputed',
      message: `${verb} ${id}, which ${dispute.why}`,
      question: `Is the result of ${id} there for ${item.id} to build on?`,
      items: [id],
      subject: dispute.subject,
    };
  const { code, which, remedy, mistake } =
    progress === 'open' || progress === 'complete' || progress === 'disputed'
      ? wordingWhileOpen(id, backlog)
      : WORDINGS[progress];
  return {
    code: effect === 'follow' ? 'sequenced' : code,
    message: `${verb} ${id}, which ${which}`,
    remedy,
    items: [id],
    ...(mistake && { mistake: { code: mistake, path } }),
  };
}

function wordingWhileOpen(id: string, { items }: Backlog): Wording {
  const item = items.get(id);
  if (!item) return { code: 'dependency-open', which: 'is not merged', remedy: `merge ${id}` };
  const which = item.claims.length > 0 ? `is ${quote(item.state)}` : 'is open';
  return { code: 'dependency-open', which, remedy: `${item.isFinal ? 'close' : 'complete'} ${id}` };
}

function deadlock({ id }: Item, { items }: Backlog, { deadlockOf }: Relations): ItemReason[] {
  const found = deadlockOf.get(id);
  if (!found) return [];
  const held = found.path.find((member) => items.get(member)?.claims.length);
  const release = held ? `, or release ${held} if its claim blocks what it waits for` : '';
  const reason: ItemReason = {
    code: 'dependency-cycle',
    message: `is caught in the deadlock ${describeCycle(found.path)}`,
    remedy: `remove one dependency or parent on that path${release}`,
  };
  return [{ ...reason, mistake: { code: 'dependency-cycle' } }];
}

function inheritance({ id }: Item, { inheritsFrom, handedDown }: Relations): ItemReason[] {
  const ancestor = inheritsFrom.get(id);
  if (ancestor === undefined) return [];
  const blockers = listIds((handedDown.get(ancestor) ?? []).map((target) => target.id));
  const [which, remedy] = blockers
    ? [`which waits for ${blockers}`, `complete ${blockers}`]
    : ['whose dependencies cannot all be read', `mend what ${commandFor('why', ancestor)} shows`];
  return [
    { code: 'dependency-inherited', message: `is part of ${ancestor}, ${which}`, remedy, items: [ancestor] },
  ];
}

function children(item: Item, relations: Relations): ItemReason[] {
  const items = relations.childrenOf.get(item.id);
  if (items) {
    const message = `has the open ${items.length > 1 ? 'children' : 'child'} ${listIds(items)}`;
    return [{ code: 'child-open', message, remedy: `close ${listIds(items)}`, items }];
  }
  if (!hasUnlistedChildren(item, relations)) return [];
  return [
    {
      code: 'child-open',
      message: 'has sub-issues that the export does not name',
      remedy: 'close them, or export them too',
    },
  ];
}
