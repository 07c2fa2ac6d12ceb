import { quote } from '../../../../diagnostics/wording.js';
import { findOverlap } from '../../../scope/compare.js';
import type { Scope } from '../../../scope/scope.js';
import type { Claim } from '../backlog/item.js';
import { textOf } from '../export/fields.js';
import type { Payload } from '../payload/payload.js';
import { recordedIn } from '../receipts/receipt.js';
import { pathTo } from '../receipts/replay.js';
import type { Rules } from '../rules/rules.js';
import type { ItemReason } from './reason.js';

// Of a serial group, one item is held at a time. Each shared surface is a group, and all declared serial work is one.
export const DECLARED_GROUP = 'serial-required';

export function serialGroupsOf(scope: Scope, payload: Payload | undefined, rules: Rules): string[] {
  const declared = rules.whenDeclared.get(textOf(payload?.fields.parallelism_class));
  const surfaces = isInForce('surface-shared', rules) ? rules.sharedSurfaces : [];
  return [
    ...(declared === 'declared-serial' && isInForce(declared, rules) ? [DECLARED_GROUP] : []),
    ...surfaces.flatMap((surface) => (findOverlap(scope, surface.scope) ? surface.name : [])),
  ];
}

/** The same, for an item whose reasons are known. */
export function serialGroupsIn(reasons: readonly ItemReason[], rules: Rules): string[] {
  return reasons.flatMap(({ code, surface = DECLARED_GROUP }) =>
    (code === 'surface-shared' || code === 'declared-serial') && isInForce(code, rules) ? surface : [],
  );
}

/** Those that the claim's receipt recorded, which no later edit of the payload takes away. */
export function pinnedGroupsOf({ link }: Claim): string[] {
  const receipt = pathTo(link).findLast(({ action }) => action === 'claim');
  return receipt ? recordedIn(receipt, 'serial_groups') : [];
}

/** Continues a sentence that starts with an item, and is continued by another item. */
export function describeGroup(group: string): string {
  return group === DECLARED_GROUP ? 'is declared serial, as is' : `takes turns on ${quote(group)} with`;
}

/** A team turns a reason off by giving it no fact. */
function isInForce(code: ItemReason['code'], { reasons }: Rules): boolean {
  return reasons.get(code)?.fact !== undefined;
}
