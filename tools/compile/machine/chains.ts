import { quote } from '../../diagnostics/wording.js';
import type { Cell } from '../../markdown/document.js';
import { outsideParentheses, type Phrase, split, unmasked } from '../cells/phrase.js';
import type { Context } from '../kind.js';
import { splitClause, withClause } from './clauses.js';
import { listedIn } from './listing.js';
import type { Mention, MoveStatement, RowFacts } from './statement.js';
import { ARROW } from './vocabulary/states.js';

// Moves that are written with arrows, in a column or in a list.

const ARROWS = new RegExp(ARROW, 'g');

/** An arrow with nothing before it only points at a target. */
export function isMove({ text }: { text: string }): boolean {
  return (ARROW.exec(outsideParentheses(text))?.index ?? 0) > 0;
}

export function readChains(phrase: Phrase, cell: Cell, facts: RowFacts, context: Context): MoveStatement[] {
  const chains = splitChains(phrase).map((chain) => {
    const clause = splitClause(chain, true);
    const moves = readChain(clause.subject, cell);
    // After "a → b → c", an event could be of either move.
    if (clause.subject !== chain && moves?.length !== 1) return undefined;
    return moves?.map((move) => withClause({ ...facts, ...move }, clause, cell));
  });
  if (chains.every((moves) => moves !== undefined)) return chains.flat();
  const help = `write one move such as \`a → b\`, or pass over this one with \`aliases: { ${JSON.stringify(cell.text)}: [] }\`.`;
  context.report('cell-unreadable', cell, `${quote(cell.text)} is not a move`, help);
  return [];
}

/** "a → b, c → d" is two moves, but "a, b → c" is one. */
function splitChains(phrase: Phrase): Phrase[] {
  const parts = split(phrase, /[\n;,]/).filter(({ text }) => text !== '');
  return parts.length > 1 && parts.every(isMove) ? parts : [phrase];
}

function readChain(chain: Phrase, cell: Cell): { from: Mention; to: Mention }[] | undefined {
  const shown = outsideParentheses(chain.text);
  const arrows = shown.match(ARROWS) ?? [];
  // A code span round a whole move sets it off from the prose; it does not make "any" or "none" a name.
  const phrase = ARROW.test(outsideParentheses(chain.mask)) ? chain : unmasked(chain);
  const ends = split(phrase, ARROW, shown).map((part) => ({
    phrase: part,
    cell,
    isInCode: phrase !== chain,
  }));
  const hasLooseEnd = ends.slice(1).some((end) => end.phrase.text === '');
  const hasListInside = ends.slice(1, -1).some((end) => listedIn(end.phrase).length > 1);
  if (arrows.length === 0 || /[-=][/x][-=]*>/i.test(shown) || hasLooseEnd || hasListInside) return undefined;
  return arrows.flatMap((sign, index) => {
    const [left, right] = [ends[index], ends[index + 1]];
    if (!left || !right) return [];
    const isBoth = /^<.*>$|[↔⇄⇆⇔⟷]/.test(sign);
    const isBack = /^[<←⟵⇐⬅]/.test(sign);
    return [
      ...(isBoth || !isBack ? [{ from: left, to: right }] : []),
      ...(isBoth || isBack ? [{ from: right, to: left }] : []),
    ];
  });
}
