import { quote, quoteAll } from '../../diagnostics/wording.js';
import type { Cell } from '../../markdown/document.js';
import { cellAt, type GridColumn } from '../cells/grid.js';
import { bareName, isCode, phraseOf, spanOfPhrase, splitNote } from '../cells/phrase.js';
import { namesOf, ownerOf } from '../model.js';
import { type MachineDefinition, nextStates } from './definition.js';
import { wordsIn } from './grammar.js';
import { sourceColumns } from './layouts/headers.js';
import type { TransitionTable } from './layouts/layout.js';
import { listedIn } from './listing.js';
import type { Meanings } from './mentions.js';
import type { Mention, MoveStatement, Reading } from './statement.js';
import { PREDECESSORS } from './vocabulary/headers.js';

// Signs that a table which could be read may mean something else.

const NOTE = /[)）]/;
const WITH_DATA = /^([^\s({<[]+)(?:\(.*\)| ?\{.*\}|<.*>|\[.*\])$/;

/** A note is dropped, which is right for `Done (by hand)` beside `Done`, and wrong if the note is part of the name. */
export function warnOfMergedStates(
  statements: readonly MoveStatement[],
  machine: MachineDefinition,
  { declared, context }: Reading,
): void {
  if (!statements.some(({ from, to }) => NOTE.test(from.phrase.mask) || NOTE.test(to?.phrase.mask ?? '')))
    return;
  const sources = spellingsIn(statements.map(({ from }) => from));
  const targets = spellingsIn(statements.flatMap(({ to }) => to ?? []));
  for (const name of namesOf(machine).filter((state) => !declared(state))) {
    const [left, entered] = [sources.get(name), targets.get(name)];
    const written = new Map([...(left ?? []), ...(entered ?? [])]);
    const spellings = [...written.keys()].filter((text) => !declared(text));
    const isUsedAsName = (text: string) => text !== name && left?.has(text) && entered?.has(text);
    const second = written.get(spellings[1] ?? '');
    if (!second || (written.has(name) && !spellings.some(isUsedAsName))) continue;
    const help = 'list the states with `states`, or put each whole name in a code span.';
    context.report(
      'cell-assumed',
      second,
      `${quoteAll(spellings)} are read as one state, ${quote(name)}`,
      help,
    );
  }
}

/** For each name outside a code span, a cell for each way in which it is written. */
function spellingsIn(mentions: readonly Mention[]): Map<string, Map<string, Cell>> {
  const spellings = new Map<string, Map<string, Cell>>();
  for (const { phrase, cell } of new Set(mentions.filter(({ known }) => !known))) {
    for (const item of listedIn(phrase)) {
      const { subject } = splitNote(item);
      const name = bareName(subject).text;
      if (!isCode(subject)) spellings.set(name, (spellings.get(name) ?? new Map()).set(item.text, cell));
    }
  }
  return spellings;
}

/** `Failed(reason)` beside `Failed` or `Failed(_)` is most likely one state, written with and without its data. */
export function warnOfSplitStates({ states }: Meanings, { declared, context }: Reading): void {
  for (const [name, at] of states) {
    const stem = WITH_DATA.exec(name)?.[1];
    if (stem === undefined || declared(name)) continue;
    const spellings = [stem, ...['_', '..', '...', '…'].map((data) => `${stem}(${data})`)];
    const other = spellings.find((one) => one !== name && states.has(one));
    if (other === undefined) continue;
    const help = `if they are one, set \`aliases: { ${JSON.stringify(name)}: [${JSON.stringify(other)}] }\`; if not, list both in \`states\`.`;
    context.report('cell-assumed', at, `${quoteAll([name, other])} are read as two states`, help);
  }
}

/** A star after a name is dropped as a footnote mark, though `RUN*` beside `RUN_A` may be a pattern. */
export function warnOfPatterns(
  statements: readonly MoveStatement[],
  machine: MachineDefinition,
  { declared, context }: Reading,
): void {
  for (const { phrase, cell, known } of new Set(
    statements.flatMap(({ from, to }) => (to ? [from, to] : [from])),
  )) {
    if (known || !phrase.mask.includes('*') || declared(phrase.text)) continue;
    for (const { text } of listedIn(phrase).filter(
      (item) => cell.text[item.start + item.text.length] === '*',
    )) {
      const longer = namesOf(machine).filter((name) => name !== text && name.startsWith(text));
      if (longer.length === 0) continue;
      const message = `${quote(`${text}*`)} is taken for the one state ${quote(text)}, and not for ${quoteAll(longer)}`;
      context.report(
        'cell-assumed',
        cell,
        message,
        'list the states that it means, or use another footnote mark.',
      );
    }
  }
}

/** A column such as "Transitions from" adds no move, so it must agree with the moves that there are. */
export function warnOfLostMoves(machine: MachineDefinition, table: TransitionTable): void {
  const { grid, context } = table;
  const { subject, column } = predecessorColumns(table);
  if (!subject || !column) return;
  const next = nextStates(namesOf(machine), machine.transitions);
  for (const row of grid.rows) {
    const [state] = wordsIn(phraseOf(cellAt(row, subject)));
    if (!state || !next.has(state.text)) continue;
    const lost = wordsIn(phraseOf(cellAt(row, column)))
      .filter((word) => (next.has(word.text) || isCode(word)) && !next.get(word.text)?.has(state.text))
      .map(({ text }) => `${text} → ${state.text}`);
    if (lost.length === 0) continue;
    const message = `only this column has ${quoteAll(lost)}, and it adds no move`;
    context.report('cell-assumed', cellAt(row, column), message, "add the target to its source's own row.");
  }
}

/** That column is held to the moves, so its names are uses of the states. */
export function recordPredecessors(machine: MachineDefinition, table: TransitionTable): void {
  const { column } = predecessorColumns(table);
  if (!column) return;
  const states = new Set(namesOf(machine));
  for (const cell of table.grid.rows.map((row) => cellAt(row, column))) {
    for (const word of wordsIn(phraseOf(cell)).filter(({ text }) => states.has(text)))
      table.context.record('uses', { definition: ownerOf(machine), member: word.text }, () =>
        spanOfPhrase(cell, word),
      );
  }
}

function predecessorColumns({ grid, from }: TransitionTable): { subject?: GridColumn; column?: GridColumn } {
  const subject = from ?? sourceColumns(grid)[0];
  const column = subject && grid.columns.find((one) => one !== subject && PREDECESSORS.test(one.words));
  return { subject, column };
}
