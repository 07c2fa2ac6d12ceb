import { CROSS, DASH, readBoolean } from '../../compile/cells/values.js';
import { wordsOf } from '../../compile/names.js';
import type { Value } from '../../data/source.js';
import type { Difference } from './change.js';

export const NEVER = 0;
export const SOMETIMES = 1;
export const ALWAYS = 2;

const GATE = /\b(?:gates?|gated|approv(?:als?|ers?|ed by)|sign ?offs?|reviewers?)\b/i;
const NEGATION = /\b(?:no|not|without|skips?|auto)\b/i;
const NO_GATE =
  /^(?:|0|never|none|null|n\/a|\[\]|optional|automatic|anyone|not (?:required|needed)|no (?:gate|approval)(?: required| needed)?)\.?$/i;

/** Whether a header or a result speaks of approval. */
export function namesGate(text: string): boolean {
  const words = wordsOf(text).join(' ');
  return GATE.test(words) && !NEGATION.test(words);
}

/** How often a cell in a gate column asks for approval. Any text that is not understood is a condition. */
export function strengthOf(value: Value): number {
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  if (readBoolean(text) === true || /^(?:always|required|mandatory)\.?$/i.test(text)) return ALWAYS;
  return readBoolean(text) === false || [NO_GATE, DASH, CROSS].some((no) => no.test(text))
    ? NEVER
    : SOMETIMES;
}

/** Of two different conditions, nothing shows that the new one holds whenever the old one did, unless both are counts. */
export function mayWeaken(before: Value, after: Value): boolean {
  if ([before, after].every((value) => /^\d+$/.test(String(value)))) return Number(after) < Number(before);
  const [old, fresh] = [strengthOf(before), strengthOf(after)];
  return fresh < old || (fresh === SOMETIMES && old === SOMETIMES);
}

export function weakening(difference: Difference, isWeaker: boolean): Difference {
  return isWeaker ? { ...difference, alert: 'gate-weakened' } : difference;
}

/** Whether a guard, such as "the owner approves", is a gate. */
export function asksApproval(guard: string): boolean {
  return /approv|sign(?:s|ed)?[ _-]?off/i.test(guard) && !NEGATION.test(wordsOf(guard).join(' '));
}
