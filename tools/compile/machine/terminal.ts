import { quote, quoteAll } from '../../diagnostics/wording.js';
import type { Context } from '../kind.js';
import type { Declared } from './declared.js';
import type { Term } from './grammar.js';
import type { Meanings } from './mentions.js';
import type { Mention, MoveStatement } from './statement.js';

export function dependsOnTerminal(term: Term): boolean {
  return (
    term.type === 'wildcard' &&
    (/^(?:non-)?terminal$/.test(term.group) || term.except.some(dependsOnTerminal))
  );
}

export function statesIn(mention: Mention | undefined, meanings: Meanings): string[] {
  return (
    (mention &&
      meanings.of.get(mention)?.flatMap((meaning) => (meaning.type === 'state' ? meaning.name : []))) ??
    []
  );
}

/** The terminal states, if the declaration, a Terminal column or a marker gives them. */
export function statedTerminal(
  statements: readonly MoveStatement[],
  meanings: Meanings,
  declared: Declared,
): Set<string> | undefined {
  const targetsOf = ({ to, permission }: MoveStatement) =>
    to && permission === 'allowed' ? (meanings.of.get(to) ?? []) : [];
  const isMarked = (statement: MoveStatement): boolean =>
    statement.isTerminal === true || targetsOf(statement).some(({ type }) => type === 'terminal');
  if (
    !declared.terminal &&
    !statements.some((statement) => isMarked(statement) || statement.isTerminal !== undefined)
  )
    return undefined;
  // "(terminal)" alone proves nothing about the rows that only have a dash, but beside real markers it is one more.
  const isHinted = (statement: MoveStatement): boolean =>
    targetsOf(statement).some((target) => target.type === 'nothing' && target.hintsTerminal);
  // Where every flagged row leads to a state with no row of its own, the Terminal column speaks of the targets.
  const sources = new Set(statements.flatMap(({ from }) => statesIn(from, meanings)));
  const flagsTargets = statements.every(
    ({ isTerminal, to }) => !isTerminal || statesIn(to, meanings).some((state) => !sources.has(state)),
  );
  const marked = statements
    .filter((statement) => isMarked(statement) || isHinted(statement))
    .flatMap(({ from, to, isTerminal }) => statesIn(isTerminal && flagsTargets ? to : from, meanings));
  return new Set([...(declared.terminal ?? []).map(({ name }) => name), ...marked]);
}

/** For "any non-terminal state" when nothing says which those are: the states that no row names an exit for. */
export function inferTerminal(
  statements: readonly MoveStatement[],
  meanings: Meanings,
  context: Context,
): Set<string> {
  const terminal = new Set(meanings.states.keys());
  for (const { from, to } of statements.filter(({ permission }) => permission === 'allowed')) {
    const targets = statesIn(to, meanings);
    for (const source of statesIn(from, meanings))
      if (targets.some((target) => target !== source)) terminal.delete(source);
  }
  const [mention] = [...meanings.of].find(([, terms]) => terms.some(dependsOnTerminal)) ?? [];
  if (!mention) return terminal;
  const help = 'list them with `terminal: [state]`, or in a Terminal column of the states table.';
  const { text } = mention.phrase;
  if (terminal.size === 0) {
    context.report(
      'terminal-missing',
      mention.cell,
      `${quote(text)} needs terminal states, and every state has an exit`,
      help,
    );
  } else {
    const message = `${quote(text)} takes ${quoteAll([...terminal])} for terminal, because they have no exit`;
    context.report('terminal-inferred', mention.cell, message, help);
  }
  return terminal;
}
