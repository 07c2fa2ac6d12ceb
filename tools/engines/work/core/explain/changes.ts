import { type Finding, finding, wholeFile } from '../../../../diagnostics/diagnostic.js';
import { quote, quoteAll } from '../../../../diagnostics/wording.js';
import { placePath } from '../../../scope/compare.js';
import { readScope, type ScopeEntries } from '../../../scope/scope.js';
import { type Backlog, findItem, idsFor } from '../backlog/backlog.js';
import { type Claim, claimsIn, soundPayload } from '../backlog/item.js';
import { commandFor } from '../names.js';

/** The scope that an item's changes are held to. */
export interface Bounds extends Required<ScopeEntries> {
  readonly id: string;
  /** Whether it comes from a claim's receipt, and not from the payload. */
  readonly pinned: boolean;
}

/** `checkout` tells the actor's claim from a rival's, when clones have both claimed. */
export function findBounds(backlog: Backlog, typed: string, checkout: string): Bounds | readonly Finding[] {
  const pinnedBy = (id: string, claims: readonly Claim[]): Bounds | undefined => {
    const claim = claims.find(({ worktree }) => worktree === checkout) ?? claims[0];
    return claim?.link && { id, allowed: claim.allowed, forbidden: claim.forbidden, pinned: true };
  };
  const found = findItem(backlog, typed);
  if ('findings' in found) {
    const [id = '', other] = idsFor(backlog, typed);
    const history = other === undefined ? backlog.absent.get(id) : undefined;
    const doubts = [...(history?.doubts ?? []), ...backlog.strays];
    return doubts.length > 0 ? doubts : ((history && pinnedBy(id, claimsIn(history))) ?? found.findings);
  }
  const { id, claims, history, faults } = found.value;
  // The receipt that cannot be read may have pinned a narrower scope.
  const doubts = [...history.doubts, ...backlog.strays];
  if (doubts.length > 0) return doubts;
  const payload = soundPayload(found.value);
  return pinnedBy(id, claims) ?? (payload ? { id, ...payload.entries, pinned: false } : faults);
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
