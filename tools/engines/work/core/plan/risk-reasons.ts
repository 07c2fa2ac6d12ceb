import { quote } from '../../../../diagnostics/wording.js';
import { findOverlap } from '../../../scope/compare.js';
import type { Item } from '../backlog/item.js';
import { textOf } from '../export/fields.js';
import type { Payload } from '../payload/payload.js';
import type { Rules, Surface } from '../rules/rules.js';
import type { ItemReason } from './reason.js';

/** What a payload says of the work itself: its risk, the surfaces that it touches, and its declared class. */
export function riskReasons({ id, payload }: Item, rules: Rules): ItemReason[] {
  if (!payload) return [];
  const risk = textOf(payload.fields.risk_class);
  const declared = textOf(payload.fields.parallelism_class);
  const reasons = payload.scope.zones.some((zone) => rules.surfaceZones.near(zone).length > 0)
    ? [
        ...surfaceReasons(payload, rules.protectedSurfaces, 'surface-protected'),
        ...surfaceReasons(payload, rules.sharedSurfaces, 'surface-shared'),
      ]
    : [];
  if (rules.isGatedRisk.get(risk))
    reasons.unshift({ code: 'risk-gated', message: `has the risk class ${quote(risk)}` });
  const code = rules.whenDeclared.get(declared);
  if (code) {
    const question = `May ${id} go ahead, to ${quote(textOf(payload.fields.objective))}?`;
    const hasOwnQuestion = payload.dependencies.some(({ effect }) => effect === 'ask');
    reasons.push({
      code,
      message: `is declared ${quote(declared)}`,
      ...(code === 'declared-decision' && !hasOwnQuestion && { question }),
    });
  }
  return reasons;
}

export function isHighRisk(item: Item, rules: Rules): boolean {
  return riskReasons(item, rules).some(({ code }) => rules.reasons.get(code)?.fact === 'high-risk');
}

function surfaceReasons(
  { scope }: Payload,
  surfaces: readonly Surface[],
  code: 'surface-protected' | 'surface-shared',
): ItemReason[] {
  return surfaces.flatMap(({ name, scope: surface }): ItemReason[] => {
    const overlap = findOverlap(scope, surface);
    if (!overlap) return [];
    const [entry] = overlap.entries;
    const message = `touches the ${code === 'surface-shared' ? 'shared' : 'protected'} surface ${quote(name)}`;
    const found = { code, surface: name, witness: overlap.witness };
    if (entry.toLowerCase().includes(name.toLowerCase().replace(/\/$/, ''))) return [{ ...found, message }];
    const remedy = `if it need not, add ${quote(name)} to \`forbidden_zones\``;
    return [{ ...found, message: `${message} through ${quote(entry)}`, remedy }];
  });
}
