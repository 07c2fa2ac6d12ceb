import { CROSS, DASH, readBoolean } from '../../compile/cells/values.js';
import type { Transition } from '../../compile/machine/definition.js';
import { wordsOf } from '../../compile/names.js';
import type { Value } from '../../data/source.js';
import type { Difference } from './change.js';
import { isProse } from './prose.js';

export const NEVER = 0;
export const SOMETIMES = 1;
export const ALWAYS = 2;

const REVIEW =
  '(?:needs?|requires?|required|human|manual|owner|peer|code|security) reviews?|reviews? (?:required|needed)';
const GATE = new RegExp(
  `\\b(?:gates?|gated|protected|approv(?:als?|ers?|es?|ed by)|signs? ?offs?|reviewers?|${REVIEW})\\b`,
  'i',
);
const APPROVAL = new RegExp(`approv|sign(?:s|ed)? ?off|\\b(?:reviewed by|${REVIEW})\\b`, 'i');
const SUBJECT = '(?:approv|sign|review|gate|protect)\\w*';
/** A negation counts only beside its subject: "approved and not expired" still asks for approval. */
const WAIVER = new RegExp(
  `\\b(?:no|not|without|skips?|auto|bypass(?:es)?)(?: (?!and |or |but )\\w+){0,2}? ${SUBJECT}|\\b${SUBJECT}(?: off)?(?: is)? (?:not (?:required|needed)|skipped|waived|optional)\\b`,
  'gi',
);
const NO_GATE =
  /^(?:|0|never|none|null|n\/a|\[\]|optional|auto(?:matic|[ _-]?approved?)?|anyone|not (?:required|needed)|no (?:gate|approval)(?: required| needed)?)\.?$/i;

function spaced(text: string): string {
  return wordsOf(text).join(' ');
}

/** Whether a name, a header or a result speaks of approval. */
export function namesGate(text: string): boolean {
  return GATE.test(spaced(text).replace(WAIVER, ''));
}

/** Whether a name, such as `auto_approve` or `TrustedAssociation`, speaks of going without approval. */
function namesWaiver(text: string): boolean {
  const words = spaced(text);
  return (words.search(WAIVER) >= 0 || /\btrusted\b/i.test(words)) && !namesGate(text);
}

/** Whether a new name speaks less of approval than the old one, as when `needs_approval` becomes `auto_approve`. */
export function losesGate(from: string, to: string): boolean {
  return (namesGate(from) && !namesGate(to)) || (namesWaiver(to) && !namesWaiver(from));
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
function mayWeaken(before: Value, after: Value): boolean {
  if ([before, after].every((value) => /^\d+$/.test(String(value)))) return Number(after) < Number(before);
  const [old, fresh] = [strengthOf(before), strengthOf(after)];
  return fresh < old || (fresh === SOMETIMES && old === SOMETIMES);
}

/** `names` lead to the value, from the outside in. The innermost that speaks of approval says which way is weaker. */
export function weakensUnder(names: readonly string[], before: Value, after: Value): boolean {
  const name = names.findLast((one) => namesGate(one) || namesWaiver(one));
  if (name === undefined) return false;
  return namesGate(name) ? mayWeaken(before, after) : mayWeaken(after, before);
}

export function weakening(difference: Difference, isWeaker: boolean): Difference {
  return isWeaker ? { ...difference, alert: 'gate-weakened' } : difference;
}

/** Whether a guard, such as "the owner approves", is a gate. */
export function asksApproval(guard: string): boolean {
  return guard.split(/[,;&|]/).some((clause) => APPROVAL.test(spaced(clause).replace(WAIVER, '')));
}

/**
 * Whether a cell asks for approval in its own words, under a header such as Requires. Prose binds nobody, except
 * that a matrix has no place for a guard but the reason.
 */
export function cellAsksApproval(property: string, value: Value): boolean {
  const isBinding = property === 'reason' || !isProse(property);
  return isBinding && !namesGate(property) && typeof value === 'string' && asksApproval(value);
}

/** How often a move needs approval, by the strongest of its gates. */
export function approvalOf({ guard = '', details, notes = [''] }: Transition): number {
  const cells = Object.entries(details);
  const isAsked =
    asksApproval(guard) ||
    notes.every(asksApproval) ||
    cells.some(([property, cell]) => cellAsksApproval(property, cell));
  const strengths = cells.filter(([property]) => namesGate(property)).map(([, cell]) => strengthOf(cell));
  return Math.max(isAsked ? SOMETIMES : NEVER, ...strengths);
}
