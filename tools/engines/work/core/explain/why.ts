import type { Item } from '../backlog/item.js';
import { type Attention, attentionFor } from '../plan/attention.js';
import { entryOf, listingOf, type PlanEntry, type PlanList, type PlanReason } from '../plan/plan.js';
import type { Planning } from '../plan/planning.js';
import type { PlanStep } from '../plan/steps.js';

export interface Citation {
  readonly text: string;
  /** From the configuration's folder or, for a built-in rule, from normark's package. */
  readonly file: string;
  /** `null` for a built-in rule. */
  readonly line: number | null;
}

export interface Why extends PlanEntry {
  readonly lane: PlanList;
  readonly attention: readonly Attention[];
  readonly reasons: readonly (PlanReason & { readonly rule: Citation })[];
  /** Of all that it waits for, however indirectly, the items that wait for no other. */
  readonly startWith: readonly string[];
}

export function whyOf(item: Item, planning: Planning): Why {
  const entry = entryOf(item, planning);
  const reasons = entry.reasons.map((reason) => {
    const { rule = '', place } = planning.rules.reasons.get(reason.code) ?? {};
    return { ...reason, rule: { text: rule, file: place?.file ?? '', line: place?.line || null } };
  });
  return {
    ...entry,
    lane: listingOf(item, planning),
    reasons,
    attention: attentionFor(item, planning),
    startWith: rootsOf(item, planning.steps),
  };
}

function rootsOf(item: Item, steps: readonly PlanStep[]): string[] {
  const awaited = new Set(steps.find((step) => step.item === item)?.needs);
  for (const { needs } of awaited) for (const need of needs) awaited.add(need);
  return steps.flatMap((step) =>
    step.item && awaited.has(step) && step.needs.length === 0 ? step.item.id : [],
  );
}
