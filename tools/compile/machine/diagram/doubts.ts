import { quote } from '../../../diagnostics/wording.js';
import type { Reading } from '../statement.js';
import { ANY_STATE_ID, HISTORY_STATE } from '../vocabulary/states.js';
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

export function warnOfHistory({ nodes }: Drawing, { declared }: Reading, report: ReportInDiagram): void {
  const all = [...nodes.values()];
  // Among states called G or L, with no composite state to return to, H is one more letter.
  const isLettered =
    all.some(({ id }) => /^[A-GI-Z]$/.test(id.text)) && all.every(({ children }) => children.length === 0);
  for (const { id, title, children, isChoice } of all) {
    const shown = shownText(title?.text ?? id.text);
    if (!HISTORY_STATE.test(shown) && !(title && /history/i.test(shown) && HISTORY_STATE.test(id.text)))
      continue;
    if (children.length > 0 || isChoice || declared(id.text) || (isLettered && shown === 'H')) continue;
    const help = `a machine has no memory: say which states it may return to with \`aliases: { ${JSON.stringify(id.text)}: [state] }\`, or list it in \`states\`.`;
    report(
      'diagram-assumed',
      id.range,
      `${quote(shown)} looks like a history state, and is read as a plain one`,
      help,
    );
  }
}
