import { quote } from '../../diagnostics/wording.js';
import { type Phrase, splitNote, underlineOf, unmasked } from '../cells/phrase.js';
import type { MachineDefinition } from './definition.js';
import { listedIn } from './listing.js';
import type { Meanings } from './mentions.js';
import type { Mention, MoveStatement, Reading } from './statement.js';
import { statesIn } from './terminal.js';
import { NO_SOURCE, NO_TARGET, TERMINAL } from './vocabulary/states.js';
import { CIRCUMSTANCE, RESERVATION, UNAVAILABLE } from './vocabulary/verdicts.js';

// A remark in parentheses is dropped. These are the ones that may have meant something.

type Side = 'from' | 'to';

const BARE_CALL = /^[a-z_]\w*\(.*\)$/;

export function warnOfRemarks(
  statements: readonly MoveStatement[],
  meanings: Meanings,
  reading: Reading,
): void {
  const allowed = statements.filter(({ permission }) => permission === 'allowed');
  for (const side of ['from', 'to'] as const) {
    for (const mention of new Set(allowed.flatMap((statement) => statement[side] ?? []))) {
      if (mention.known || !/[)）]/.test(mention.phrase.text) || reading.declared(mention.phrase.text))
        continue;
      const isEmpty = meanings.of.get(mention)?.some(({ type }) => type === 'nothing') ?? false;
      for (const item of listedIn(mention.phrase))
        if (!reading.declared(item.text)) warnOfRemark(item, mention, side, isEmpty, reading);
    }
  }
}

function warnOfRemark(
  item: Phrase,
  { cell }: Mention,
  side: Side,
  isEmpty: boolean,
  { context }: Reading,
): void {
  const { subject, note } = splitNote(item.text.startsWith('(') ? unmasked(item) : item);
  if (!note) return;
  const alias = (states: string): string => `\`aliases: { ${JSON.stringify(item.text)}: [${states}] }\``;
  const warn = (message: string, help: string): void =>
    context.report('cell-assumed', underlineOf(cell, item), message, help);
  if (subject.text === '' && isEmpty && !(side === 'from' ? NO_SOURCE : NO_TARGET).test(note.text)) {
    const effect = side === 'from' ? 'its target is initial' : 'it gives no move';
    const help = `say which states it means with ${alias('state')}, or \`[]\` for none.`;
    warn(`${quote(item.text)} is taken for no state, so ${effect}`, help);
  } else if (!isEmpty && BARE_CALL.test(item.mask)) {
    const help = `say which state it means with ${alias('state')}, or \`[]\` for none.`;
    warn(`${quote(item.text)} looks like a call, and is taken for the state ${quote(subject.text)}`, help);
  } else if (subject.text !== '' && !isEmpty && mayRetract(note, side)) {
    const help = `if the move is allowed, set ${alias(JSON.stringify(subject.text))}; if not, remove it.`;
    warn(`this move is taken as allowed, despite ${quote(`(${note.text})`)}`, help);
  }
}

/** Beside a source, "(not shipped)" is a condition. */
function mayRetract({ mask }: Phrase, side: Side): boolean {
  return UNAVAILABLE.test(mask) || (side === 'to' && RESERVATION.test(mask) && !CIRCUMSTANCE.test(mask));
}

/** A dash is how a terminal state's row ends. For an event of a state that has moves, it may mean "stays". */
export function warnOfLostEvents(
  statements: readonly MoveStatement[],
  meanings: Meanings,
  { transitions }: MachineDefinition,
  { context, declared }: Reading,
): void {
  const leaving = new Set(transitions.map(({ from }) => from));
  const idle = statements.filter(
    ({ to }) => to && meanings.of.get(to)?.every(({ type }) => type === 'nothing'),
  );
  const moving = new Set(transitions.map(({ span }) => span));
  for (const { from, to, events, permission, span } of idle) {
    const event = events[0]?.name;
    // An event table has a cell for every event, and says "no move" in most.
    if (!to || event === undefined || permission !== 'allowed' || span === to.cell || moving.has(span))
      continue;
    const isExplained = /^[([（]/.test(to.phrase.text) || declared(to.phrase.text) !== undefined;
    if (isExplained || !statesIn(from, meanings).some((state) => leaving.has(state))) continue;
    const help = `write \`same\` if the state stays as it is; if there is no move, set \`aliases: { ${JSON.stringify(to.phrase.text)}: [] }\`.`;
    context.report('cell-assumed', to.cell, `this row has no target, so ${quote(event)} is left out`, help);
  }
}

/** "terminal" as a target marks its source, unless it is the name of a state. */
export function warnOfTerminalMarkers(
  statements: readonly MoveStatement[],
  meanings: Meanings,
  { transitions }: MachineDefinition,
  { context }: Reading,
): void {
  const leaving = new Set(transitions.filter(({ from, to }) => from !== to).map(({ from }) => from));
  for (const { from, to } of statements) {
    if (!to || to.known || !meanings.of.get(to)?.some(({ type }) => type === 'terminal')) continue;
    const word = listedIn(to.phrase).find(({ text }) => TERMINAL.test(text));
    const isArrowEnd = from.cell === to.cell;
    if (!word || !(isArrowEnd || statesIn(from, meanings).some((state) => leaving.has(state)))) continue;
    const help = `if it is a state, set \`aliases: { ${JSON.stringify(word.text)}: [${JSON.stringify(word.text)}] }\`; if not, use \`terminal\`, and remove the word.`;
    const message = `${quote(word.text)} is taken to say that the source is terminal, and not for a state`;
    context.report('cell-assumed', underlineOf(to.cell, word), message, help);
  }
}
