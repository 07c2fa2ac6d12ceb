import { code } from '../../../checks/diff/change.js';
import { count } from '../../../diagnostics/wording.js';
import type { DiffEffect } from '../../engine.js';
import type { Lanes } from '../core/plan/compare-lanes.js';

export function describeLanes(lanes: Lanes): DiffEffect {
  const { open, changes } = lanes;
  const lines = changes.flatMap(({ id, title, before, after, reason }) => [
    `  ${before} → ${after}  ${id} ${title}`,
    ...(reason === undefined ? [] : [`      ${reason}`]),
  ]);
  return {
    fields: { lanes },
    summary: `${changes.length || 'None'} of ${count(open, 'open issue')} would change lane`,
    lines: lines.length > 0 ? ['Lanes', ...lines] : [],
    markdown: {
      title: 'Issues that change lane',
      bullets: changes.map(
        ({ id, title, before, after }) => `- ${code(id)} ${code(title)}: ${before} → ${after}`,
      ),
    },
  };
}
