import { quote } from '../../diagnostics/wording.js';
import type { Cell } from '../../markdown/document.js';
import { cellAt } from '../cells/grid.js';
import { phraseOf, spanOfPhrase } from '../cells/phrase.js';
import { namesOf, ownerOf } from '../model.js';
import { foldName } from '../names.js';
import type { MachineDefinition, Transition } from './definition.js';
import { reportConflicts } from './expand.js';
import { type Lexicon, readTerms, type Term } from './grammar.js';
import type { TransitionTable } from './layouts/layout.js';
import type { Meanings } from './mentions.js';
import type { MoveStatement } from './statement.js';
import { statesIn } from './terminal.js';
import { FORBIDDEN_TARGETS } from './vocabulary/headers.js';
import { ALL_OTHERS } from './vocabulary/states.js';

/** A column such as "Cannot transition to" adds no state and no move, but no row may allow what it forbids. */
export function verifyForbiddenTargets(
  statements: readonly MoveStatement[],
  meanings: Meanings,
  machine: MachineDefinition,
  table: TransitionTable,
): void {
  const { grid, allowed, context } = table;
  // A column that is not among a row's details has been read as something else.
  const columns = grid.columns.filter(
    ({ words, property }) =>
      FORBIDDEN_TARGETS.test(words) && statements.some(({ details }) => Object.hasOwn(details, property)),
  );
  if (allowed === false || columns.length === 0 || context.hasFailed()) return;
  const forbidden = grid.rows.flatMap((row) => {
    const stated = statements.filter(({ span }) => span.line === row.line);
    const sources = [...new Set(stated.flatMap(({ from }) => statesIn(from, meanings)))];
    return columns.flatMap((column) => movesIn(cellAt(row, column), sources, machine, table));
  });
  reportConflicts(machine.transitions, forbidden, context);
}

function movesIn(
  cell: Cell,
  sources: readonly string[],
  machine: MachineDefinition,
  { declared, context }: TransitionTable,
): Transition[] {
  const states = namesOf(machine);
  const lexicon: Lexicon = ({ text }) => {
    const state = states.includes(text) ? text : states.find((one) => foldName(one) === foldName(text));
    return declared(text) ?? (state ? [state] : ALL_OTHERS.test(text) ? [] : undefined);
  };
  const terms = readTerms(phraseOf(cell), lexicon);
  for (const term of terms.flatMap((one) => (one.type === 'wildcard' ? one.except : one))) {
    // The words of an alias stay as they are, whatever its states are called.
    if (term.type === 'state' && (term.written.text === term.name || !declared(term.written.text)))
      context.record('uses', { definition: ownerOf(machine), member: term.name }, () =>
        spanOfPhrase(cell, term.written),
      );
  }
  if (terms.some((term) => !targetsOf(term, '', states))) {
    const message = `${quote(cell.text)} is not a list of this machine's states, so some moves are not held to it`;
    const help = `say which states it means with \`aliases: { ${JSON.stringify(cell.text)}: [state] }\`, or set \`allowed: false\` to leave the column unread.`;
    context.report('cell-assumed', cell, message, help);
  }
  return sources.flatMap((from) =>
    terms
      .flatMap((term) => targetsOf(term, from, states) ?? [])
      .map((to) => ({ from, to, details: {}, span: cell })),
  );
}

/** Undefined if the term does not say which. */
function targetsOf(term: Term, from: string, states: readonly string[]): string[] | undefined {
  switch (term.type) {
    case 'state':
      return [term.name];
    case 'same':
      return [from];
    case 'nothing':
    case 'terminal':
      return [];
    case 'wildcard': {
      const excepted = term.except.map((one) => targetsOf(one, from, states));
      if (term.group !== '' || excepted.includes(undefined)) return undefined;
      return states.filter((state) => state !== from && !excepted.flat().includes(state));
    }
    case 'word':
    case 'prose':
      return undefined;
  }
}
