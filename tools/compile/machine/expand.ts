import { DEFINITION_CHARACTERS, tooLongWrittenOut } from '../../diagnostics/limits.js';
import { quote, quoteAll } from '../../diagnostics/wording.js';
import { findWords, type Phrase, spanOfPhrase, splitNote } from '../cells/phrase.js';
import type { Context } from '../kind.js';
import { foldName } from '../names.js';
import { type Declared, phraseKey } from './declared.js';
import type { Transition } from './definition.js';
import type { Term, Wildcard } from './grammar.js';
import { type Meaning, type Meanings, useState } from './mentions.js';
import { noteBeside, notesOf } from './notes.js';
import type { Mention, MoveStatement } from './statement.js';
import { dependsOnTerminal } from './terminal.js';

export interface Expansion {
  readonly meanings: Meanings;
  readonly declared: Declared;
  readonly terminal: ReadonlySet<string>;
  readonly context: Context;
}

const MOST_MOVES = 200_000;

/** Turns statements into single moves: lists and wildcards are multiplied out, and forbidden moves checked. */
export function expandStatements(statements: readonly MoveStatement[], expansion: Expansion): Transition[] {
  const allowed = new Map<string, Transition>();
  const forbidden: Transition[] = [];
  const { context } = expansion;
  let length = 0;
  for (const [{ permission }, move] of statedMoves(statements, expansion)) {
    const key = JSON.stringify([move.from, move.to, move.event, move.guard, move.details]);
    // The keys alone could use up the memory before the finished machine is measured.
    length += key.length;
    if (length > DEFINITION_CHARACTERS) {
      context.add([tooLongWrittenOut({ ...context.place, ...move.span }, context.name)]);
      return [];
    }
    if (permission === 'forbidden') forbidden.push(move);
    else allowed.set(key, merged(allowed.get(key), move));
    if (allowed.size + forbidden.length > MOST_MOVES) {
      context.report('limit-exceeded', move.span, `this machine has over ${MOST_MOVES} moves`, 'split it.');
      return [];
    }
  }
  reportConflicts([...allowed.values()], forbidden, context);
  return [...allowed.values()];
}

/** Rows that give the same move are one, with the notes of all. */
function merged(first: Transition | undefined, move: Transition): Transition {
  if (!first) return move;
  if (!first.notes && !move.notes) return first;
  return { ...first, notes: [...new Set([...(first.notes ?? ['']), ...(move.notes ?? [''])])] };
}

function* statedMoves(
  statements: readonly MoveStatement[],
  expansion: Expansion,
): Generator<[MoveStatement, Transition]> {
  const meanings = expansion.meanings.of;
  const ends = new Map([...meanings].map(([mention, terms]) => [mention, endsOf(mention, terms, expansion)]));
  for (const statement of statements) {
    if (
      !statement.to ||
      statement.permission === 'unstated' ||
      !isWellFormed(statement, statement.to, expansion)
    )
      continue;
    const isSame = meanings.get(statement.to)?.some(({ type }) => type === 'same') ?? false;
    for (const move of movesOf(
      statement,
      ends.get(statement.from) ?? [],
      ends.get(statement.to) ?? [],
      isSame,
    ))
      yield [statement, move];
  }
}

interface End {
  readonly name: string;
  readonly isWildcard: boolean;
  readonly note?: string;
}

function* movesOf(
  statement: MoveStatement,
  sources: readonly End[],
  targets: readonly End[],
  isSame: boolean,
): Generator<Transition> {
  const { events, guard, details, span } = statement;
  const stayNote = isSame && statement.to ? splitNote(statement.to.phrase).note?.text : undefined;
  for (const source of sources) {
    const others = targets.filter(
      ({ name, isWildcard }) => name !== source.name || !(isWildcard || source.isWildcard),
    );
    for (const target of isSame ? [{ ...source, note: stayNote }, ...others] : others) {
      const notes = notesOf(source.note, target.note, statement.note);
      for (const event of events.length > 0 ? events : [undefined])
        yield {
          from: source.name,
          to: target.name,
          event: event?.name,
          guard,
          details,
          ...notes,
          span,
        };
    }
  }
}

function isWellFormed(statement: MoveStatement, target: Mention, { meanings, context }: Expansion): boolean {
  const wildcard =
    statement.permission === 'allowed'
      ? meanings.of.get(target)?.find((meaning) => meaning.type === 'wildcard')
      : undefined;
  const isMove = meanings.of.get(target)?.some(({ type }) => type !== 'nothing');
  const misplaced =
    isMove && meanings.of.get(statement.from)?.some(({ type }) => type === 'same' || type === 'terminal');
  const alias = (text: string): string =>
    `list the states, or name them with \`aliases: { ${JSON.stringify(text)}: [state] }\`.`;
  if (wildcard) {
    const message = `${quote(wildcard.text)} as a target may mean every state, or only those listed elsewhere`;
    context.report('cell-unreadable', target.cell, message, alias(wildcard.text));
  }
  if (misplaced) {
    const { text } = statement.from.phrase;
    context.report(
      'cell-unreadable',
      statement.from.cell,
      `${quote(text)} cannot be read as a source state`,
      alias(text),
    );
  }
  return !wildcard && !misplaced;
}

function endsOf(mention: Mention, meanings: readonly Meaning[], expansion: Expansion): End[] {
  return meanings.flatMap((meaning): End[] => {
    if (meaning.type === 'state')
      return [{ name: meaning.name, isWildcard: false, note: noteBeside(meaning.written, mention) }];
    if (meaning.type !== 'wildcard') return [];
    const names = statesOf(meaning, mention, expansion);
    if (names.length === 0 && !expansion.context.hasFailed() && !dependsOnTerminal(meaning)) {
      expansion.context.report(
        'cell-unreadable',
        mention.cell,
        `${quote(meaning.text)} covers no state`,
        'correct the row or its group.',
      );
    }
    return names.map((name) => ({ name, isWildcard: true }));
  });
}

function statesOf(wildcard: Wildcard, mention: Mention, expansion: Expansion): string[] {
  const excepted = new Set(wildcard.except.flatMap((term) => exceptedBy(term, wildcard, mention, expansion)));
  return membersOf(wildcard, mention, expansion).filter((state) => !excepted.has(state));
}

function membersOf(
  { group, outside, text, written }: Wildcard,
  mention: Mention,
  expansion: Expansion,
): string[] {
  const { meanings, declared, terminal, context } = expansion;
  const states = [...meanings.states.keys()];
  const named = declared.groups.get(phraseKey(group));
  if (group === '') return states;
  if (named) {
    context.record('uses', named.name, () =>
      spanOfPhrase(mention.cell, findWords(written, [group])[0] ?? written),
    );
    return states.filter((state) => named.states.some(({ name }) => name === state));
  }
  if (group === 'terminal' || group === 'non-terminal')
    return states.filter((state) => terminal.has(state) === (group === 'terminal'));
  const leftOut = outside && leftOutBy(outside, mention, expansion);
  if (leftOut) return states.filter((state) => !leftOut.includes(state));
  const known = declared.groups.size > 0 ? ` The groups are ${quoteAll([...declared.groups.keys()])}.` : '';
  const help = `list its states with \`groups: { ${JSON.stringify(group)}: [state] }\`, or the whole phrase's with \`aliases\`.${known}`;
  context.report(
    'cell-unreadable',
    mention.cell,
    `${quote(text)} does not say which states are ${quote(group)}`,
    help,
  );
  return [];
}

/** The "done" of "any non-done" is a group, or a state in any letter case. */
function leftOutBy(
  written: Phrase,
  mention: Mention,
  { meanings, declared, context }: Expansion,
): string[] | undefined {
  const group = declared.groups.get(phraseKey(written.text));
  const at = () => spanOfPhrase(mention.cell, written);
  if (group) {
    context.record('uses', group.name, at);
    return group.states.map(({ name }) => name);
  }
  const name = [...meanings.states.keys()].find((state) => foldName(state) === foldName(written.text));
  if (name === undefined) return undefined;
  context.record('uses', { definition: declared.owner, member: name }, at);
  return [name];
}

function exceptedBy(term: Term, wildcard: Wildcard, mention: Mention, expansion: Expansion): string[] {
  const { meanings, declared, context } = expansion;
  if (term.type === 'wildcard') return statesOf(term, mention, expansion);
  if (term.type === 'state' || (term.type === 'word' && (term.isCode || !term.name.includes(' ')))) {
    useState(term, mention, meanings.states, declared, context);
    return [term.name];
  }
  const help = `name the states, or the whole phrase's with \`aliases: { ${JSON.stringify(wildcard.text)}: [state] }\`.`;
  context.report(
    'cell-unreadable',
    mention.cell,
    `${quote(wildcard.text)} does not say which states it leaves out`,
    help,
  );
  return [];
}

export function reportConflicts(
  allowed: readonly Transition[],
  forbidden: readonly Transition[],
  context: Context,
): void {
  const byMove = new Map<string, Transition>();
  for (const move of allowed.toReversed()) {
    byMove
      .set(JSON.stringify([move.from, move.to]), move)
      .set(JSON.stringify([move.from, move.to, move.event]), move);
  }
  for (const { from, to, event, span } of forbidden) {
    // Forbidding a move on one event leaves it open to the others.
    const keys =
      event === undefined
        ? [[from, to]]
        : [
            [from, to, event],
            [from, to, undefined],
          ];
    const rival = keys.map((key) => byMove.get(JSON.stringify(key))).find(Boolean);
    if (!rival) continue;
    const message = `${quote(from)} → ${quote(to)} is forbidden here, and allowed on line ${rival.span.line}`;
    context.report(
      'transition-conflict',
      span,
      message,
      'remove one, or narrow the wildcard with "except".',
      { related: [{ at: rival.span, message: 'it is allowed here' }] },
    );
  }
}
