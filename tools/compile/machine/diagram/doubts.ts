import { quote } from '../../../diagnostics/wording.js';
import type { Reading } from '../statement.js';
import { ANY_STATE_ID } from '../vocabulary/states.js';
import { FAILED_STATE, NO_SUCH_MOVE, UNAVAILABLE } from '../vocabulary/verdicts.js';
import type { Drawing, ReportInDiagram } from './drawing.js';
import { shownText } from './label.js';

// Mermaid has no way to draw a forbidden move or a move from every state, so authors say both in words.

export function warnOfForbiddenArrows({ arrows }: Drawing, report: ReportInDiagram): void {
  for (const { label, to, range } of arrows) {
    const text = shownText(label);
    const remarks = [...text.matchAll(/[(（]([^()（）]+)[)）]/g)].map(([, remark = '']) => remark);
    const isRetracted =
      [text, ...remarks].some((words) => NO_SUCH_MOVE.test(words)) ||
      remarks.some((remark) => UNAVAILABLE.test(remark));
    if (!isRetracted || FAILED_STATE.test(to?.id.text ?? '')) continue;
    const help =
      'if it is allowed, set `allowed: false`, which takes every arrow as it stands; else remove it.';
    report('diagram-assumed', range, `this move is taken as allowed, despite ${quote(text)}`, help);
  }
}

export function warnOfWildcards(
  { nodes, arrows }: Drawing,
  { declared }: Reading,
  report: ReportInDiagram,
): void {
  const entered = new Set(arrows.map(({ to }) => to));
  for (const node of nodes.values()) {
    const { text, range } = node.id;
    if (!ANY_STATE_ID.test(text) || entered.has(node) || node.children.length > 0 || declared(text)) continue;
    const help = `say which states it means with \`aliases: { ${JSON.stringify(text)}: [state] }\`.`;
    report('diagram-assumed', range, `${quote(text)} is taken for the name of one state`, help);
  }
}
