import { type Finding, finding, type Result, wholeFile } from '../../../../diagnostics/diagnostic.js';
import { quote, quoteAll } from '../../../../diagnostics/wording.js';
import { placePath } from '../../../scope/compare.js';
import { readScope, type ScopeEntries } from '../../../scope/scope.js';
import type { Checkout } from '../acts/context.js';
import type { Worktree } from '../acts/recovery.js';
import { type Backlog, findItem, idsFor } from '../backlog/backlog.js';
import { type Claim, claimsIn, soundPayload } from '../backlog/item.js';
import { commandFor } from '../names.js';
import type { Rules } from '../rules/rules.js';

/** The scope that an item's changes are held to. */
export interface Bounds extends Required<ScopeEntries> {
  readonly id: string;
  /** Whether it comes from a claim's receipt, and not from the payload. */
  readonly pinned: boolean;
}

/** `worktree` tells the actor's claim from a rival's, when clones have both claimed. */
export function findBounds(
  backlog: Backlog,
  typed: string,
  worktree: string | undefined,
): Result<Bounds & { readonly claim?: Claim }> {
  const pinnedBy = (id: string, claims: readonly Claim[]): ReturnType<typeof findBounds> | undefined => {
    const claim = claims.find((one) => one.worktree === worktree) ?? claims[0];
    return (
      claim?.link && {
        value: { id, allowed: claim.allowed, forbidden: claim.forbidden, pinned: true, claim },
      }
    );
  };
  const found = findItem(backlog, typed);
  if ('findings' in found) {
    const [id = '', other] = idsFor(backlog, typed);
    const history = other === undefined ? backlog.absent.get(id) : undefined;
    const doubts = [...(history?.doubts ?? []), ...backlog.strays];
    return doubts.length > 0 ? { findings: doubts } : ((history && pinnedBy(id, claimsIn(history))) ?? found);
  }
  const { id, claims, history, faults } = found.value;
  // The receipt that cannot be read may have pinned a narrower scope.
  const doubts = [...history.doubts, ...backlog.strays];
  if (doubts.length > 0) return { findings: doubts };
  const payload = soundPayload(found.value);
  return (
    pinnedBy(id, claims) ??
    (payload ? { value: { id, ...payload.entries, pinned: false } } : { findings: faults })
  );
}

/** In another worktree than the holder's, there are no changes of its to see, and the check would pass. */
export function checkWorktree(
  id: string,
  { worktree, lock }: Claim,
  here: Checkout,
  ofThisClone: readonly Worktree[],
  { commonBranches }: Rules,
): Finding[] {
  const isOnItsBranch = here.branch === lock.branch && !commonBranches.includes(lock.branch);
  if (worktree === null || worktree === here.worktree || isOnItsBranch) return [];
  const help = `run it where the work is. If the work has moved here, its holder first runs ${commandFor('renew', id)} here.`;
  const used = ofThisClone.find(({ hash }) => hash === worktree);
  if (used)
    return [
      finding(
        'worktree-wrong',
        wholeFile(''),
        `${id} is being worked on in ${quote(used.path)}, not here`,
        help,
      ),
    ];
  // CI checks a pull request out in a clone of its own, with a detached HEAD.
  if (here.branch === 'HEAD') return [];
  const message = `${id} was claimed elsewhere, on ${quote(lock.branch)}, and nothing shows that ${quote(here.branch ?? '')} has its work`;
  return [finding('worktree-unknown', wholeFile(''), message, help)];
}

/** `nameOf` gives the file of a finding, for a path from the top of the repository. */
export function checkChanges(
  bounds: Bounds,
  paths: readonly string[],
  nameOf: (path: string) => string,
): Finding[] {
  const [{ id, allowed }, { scope }] = [bounds, readScope(bounds)];
  const widen = bounds.pinned
    ? `, have an owner run ${commandFor('approve', id, 'scope-growth')}, and renew`
    : '';
  return paths.flatMap((path) => {
    const [placement, place] = [placePath(scope, path), wholeFile(nameOf(path))];
    if (placement.kind === 'forbidden') {
      const message = `${quote(path)} is in ${quote(placement.entry)}, a forbidden zone of ${id}`;
      return finding('scope-forbidden', place, message, 'undo the change.');
    }
    if (placement.kind === 'inside') return [];
    const message = `${quote(path)} is outside the scope of ${id}, which is ${quoteAll(allowed)}`;
    return finding(
      'scope-outside',
      place,
      message,
      `undo the change, or add the path to the payload${widen}.`,
    );
  });
}
