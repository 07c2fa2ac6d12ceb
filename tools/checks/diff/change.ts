import type { Scalar } from '../../compile/definition.js';
import type { Value } from '../../data/source.js';
import type { Span } from '../../diagnostics/diagnostic.js';
import { codeSpan } from '../../emit/markdown-text.js';

export type Alert = 'trap' | 'gate-weakened';

/** One difference of meaning within a definition. */
export interface Difference {
  readonly type: 'added' | 'removed' | 'changed';
  /** One line of Markdown, with all of the user's text in code spans. */
  readonly message: string;
  /** Whether something that was valid no longer is, or gets another result. */
  readonly breaking: boolean;
  /** In the old document if it was removed, and else in the new one. */
  readonly at: Span;
  readonly alert?: Alert;
  /** For a classifier, an input that shows the difference. */
  readonly example?: Readonly<Record<string, Scalar>>;
  /** `kind` is that of a definition, or a word such as `state`, `event` or `field`. */
  readonly renamed?: { readonly kind: string; readonly from: string; readonly to: string };
  /** For a renamed member, the other definitions that hold it. */
  readonly alsoIn?: readonly string[];
}

export function added(at: Span, message: string, breaking = false): Difference {
  return { type: 'added', at, message, breaking };
}

export function removed(at: Span, message: string, breaking = true): Difference {
  return { type: 'removed', at, message, breaking };
}

export function changed(at: Span, message: string, breaking = true): Difference {
  return { type: 'changed', at, message, breaking };
}

export function renamed(at: Span, noun: string, from: string, to: string, breaking = true): Difference {
  return {
    ...changed(at, `the ${noun} ${code(from)} is renamed to ${code(to)}`, breaking),
    renamed: { kind: noun, from, to },
  };
}

const LONGEST_TEXT = 100;
const LEAD_IN = 20;

/** Always a code span, where a name cannot become a link or a mention. What one cannot hold is escaped as in JSON. */
export function code(text: string): string {
  const visible = /^\s|\s$|^$|\p{Cc}/u.test(text) ? JSON.stringify(text) : text;
  const escaped = visible.replace(
    /[\p{Cc}\p{Zl}\p{Zp}]|(?<=\\)\|/gu,
    (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return codeSpan(escaped, false);
}

export function codes(texts: readonly string[]): string {
  return texts.map(code).join(', ');
}

function excerpt(text: string): string {
  return code(text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text);
}

export function shown(value: Value): string {
  return excerpt(typeof value === 'string' ? value : JSON.stringify(value));
}

/** "from … to …", written so that the two always look different. */
export function contrast(before: Value, after: Value): string {
  const isText = typeof before === 'string' && typeof after === 'string';
  const [old, fresh] = isText ? [before, after] : [JSON.stringify(before), JSON.stringify(after)];
  let same = 0;
  while (same < old.length && old[same] === fresh[same]) same += 1;
  const part = (text: string): string =>
    same < LONGEST_TEXT - LEAD_IN ? text : `…${text.slice(same - LEAD_IN)}`;
  return `from ${excerpt(part(old))} to ${excerpt(part(fresh))}`;
}
