import type { ReceiptClaim } from '../../../../../generated/spec/receipts.schemas.js';
import type { Finding } from '../../../../diagnostics/diagnostic.js';
import { quoteAll } from '../../../../diagnostics/wording.js';
import { findEscape, isEmptyScope } from '../../../scope/compare.js';
import { readScope } from '../../../scope/scope.js';
import { type ActContext, objection } from './context.js';

export interface TouchedScope {
  /** The entries that the claim does not cover. */
  readonly beyond: readonly string[];
  readonly objections: readonly Finding[];
  readonly warnings: readonly Finding[];
}

/** A comma inside braces is part of a glob. */
const SEPARATOR = /[\n;]|,(?![^{}]*\})/;
const PATH_MARK = /[/\\*]|\.\w|^[\w-]+:\w/;
const NO_CHANGE = /^(?:none|nothing|n\/a|same|unchanged|-)$/i;

/** Compares the `touched_scope` that an actor gives with the scope of its claim. */
export function compareTouched(context: ActContext, claim: ReceiptClaim): TouchedScope {
  const parts = (context.given.get('touched_scope') ?? '')
    .split(SEPARATOR)
    .map((part) => part.trim().replace(/^[-*] /, ''))
    .filter((part) => part !== '' && !NO_CHANGE.test(part) && !claim.allowed.includes(part));
  const words = parts.map((part) => part.split(/\s+/).map(bareWord));
  // A word by itself is an entry. In a sentence, only what looks like a path is.
  const entries = words.flatMap((some) => some.filter((word) => some.length === 1 || PATH_MARK.test(word)));
  const prose = parts.filter((_, index) => words[index]?.some((word) => !entries.includes(word)));
  const { scope } = readScope(claim);
  const isBeyond = (entry: string): boolean => {
    const touched = readScope({ allowed: [entry], forbidden: claim.forbidden }).scope;
    // An entry with a fault has no zone, and is reported as that.
    return touched.zones.length > 0 && (isEmptyScope(touched) || findEscape(touched, scope) !== undefined);
  };
  const unread = `has words in \`touched_scope\` that were not compared with its scope: ${quoteAll(prose)}`;
  return {
    beyond: entries.filter(isBeyond),
    objections: readScope({ allowed: entries }).faults.map(({ message, help }) =>
      objection(context, 'evidence-invalid', `has a faulty \`touched_scope\`: ${message}`, help),
    ),
    warnings:
      prose.length > 0
        ? [objection(context, 'scope-vague', unread, 'list only paths, with commas between them.')]
        : [],
  };
}

function bareWord(word: string): string {
  return word.replace(/^(?:[`"'(]|\[(?=["']))+|(?<=[^.])(?:[`"').:]|(?<=["'])\])+$/g, '');
}
