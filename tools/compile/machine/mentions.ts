import type { Place, Span } from '../../diagnostics/diagnostic.js';
import { respelling } from '../../diagnostics/respelling.js';
import { cite, nearest, quote, suggest } from '../../diagnostics/wording.js';
import { type Phrase, spanOfPhrase, underlineOf } from '../cells/phrase.js';
import { isIntact } from '../cells/values.js';
import type { Context } from '../kind.js';
import { lookalikeFinder } from '../names.js';
import type { Declared } from './declared.js';
import { type Lexicon, readTerms, type Term } from './grammar.js';
import { declaredLookup, forSources, lexiconOf } from './lexicon.js';
import { doubtAbout, learnSpelling, type Spelling } from './spelling.js';
import type { Mention, MoveStatement } from './statement.js';
import { ANY, STAND_IN } from './vocabulary/states.js';

export type Meaning = Exclude<Term, { type: 'word' | 'prose' }>;

export interface Meanings {
  /** Each state, at the place where it is listed or first mentioned. */
  readonly states: ReadonlyMap<string, Span | Place>;
  readonly of: ReadonlyMap<Mention, readonly Meaning[]>;
}

interface Reader {
  readonly declared: Declared;
  readonly spelling: Spelling;
  readonly states: Map<string, Span | Place>;
  readonly lookUp: (text: string) => readonly string[] | undefined;
  readonly findLookalike: (name: string) => string | undefined;
  readonly context: Context;
}

/** Reads each state cell once, and refuses what has no certain meaning. */
export function readMentions(
  statements: readonly MoveStatement[],
  declared: Declared,
  context: Context,
): Meanings {
  const sources = new Set(statements.map(({ from }) => from));
  const targets = new Set(statements.flatMap(({ to }) => to ?? []));
  const phrases = (mentions: Set<Mention>): Phrase[] =>
    [...mentions].filter(({ known }) => !known).map(({ phrase }) => phrase);
  const inCode = new Set([...sources, ...targets].filter(({ isInCode }) => isInCode));
  const spelling = learnSpelling(phrases(sources), phrases(targets), phrases(inCode));
  const states = new Map(
    (declared.states ?? []).map(({ name, at }) => [name, declared.source ? at() : context.place]),
  );
  const reader: Reader = {
    declared,
    spelling,
    states,
    lookUp: declaredLookup(declared),
    findLookalike: lookalikeFinder(),
    context,
  };
  const lexicon = lexiconOf(declared, spelling);
  const sourceLexicon = forSources(lexicon, phrases(targets), declared);

  const of = new Map<Mention, Meaning[]>();
  for (const mention of new Set(statements.flatMap(({ from, to }) => (to ? [from, to] : [from])))) {
    const terms = termsOf(mention, targets.has(mention) ? lexicon : sourceLexicon, reader);
    of.set(
      mention,
      terms.flatMap((term) => settle(term, mention, reader)),
    );
  }
  return { states, of };
}

function termsOf({ known, phrase, cell }: Mention, lexicon: Lexicon, { lookUp, context }: Reader): Term[] {
  if (known === undefined) return isIntact(cell, context) ? readTerms(phrase, lexicon) : [];
  if (known !== 'state') return [{ type: known }];
  return (lookUp(phrase.text) ?? [phrase.text]).map((name) => ({ type: 'state', name, written: phrase }));
}

function settle(term: Term, mention: Mention, reader: Reader): Meaning[] {
  if (term.type === 'prose') return refuse(term.text, 'is not a state or a list of states', mention, reader);
  if (term.type !== 'word' && term.type !== 'state') return [term];
  const doubt = term.type === 'word' ? doubtAboutWord(term.name, term.isCode, reader) : undefined;
  if (doubt) return refuse(term.name, doubt, mention, reader);
  const state: Meaning = { type: 'state', name: term.name, written: term.written };
  if (reader.states.has(term.name) || reader.declared.states)
    return useState(term, mention, reader.states, reader.declared, reader.context) ? [state] : [];
  const lookalike = reader.findLookalike(term.name);
  if (lookalike !== undefined)
    return refuse(term.name, `looks like another spelling of ${quote(lookalike)}`, mention, reader);
  const span = spanOfState(term, mention);
  reader.states.set(term.name, span);

  if (isSpeltOut(term))
    reader.context.record('defines', { definition: reader.declared.owner, member: term.name }, () => span);
  return [state];
}

type StateTerm = Extract<Term, { type: 'state' | 'word' }>;

function isSpeltOut({ name, written }: StateTerm): boolean {
  return written.text === name;
}

function spanOfState({ written }: StateTerm, { cell, original }: Mention): Span {
  return spanOfPhrase(cell, original ?? written);
}

/** Records a use of a state in a cell. Reports it, and returns false, if there is no such state. */
export function useState(
  term: StateTerm,
  mention: Mention,
  states: Meanings['states'],
  declared: Declared,
  context: Context,
): boolean {
  const at = () => spanOfState(term, mention);
  if (isSpeltOut(term)) context.record('uses', { definition: declared.owner, member: term.name }, at);
  if (states.has(term.name)) return true;
  const underline = underlineOf(mention.cell, mention.original ?? term.written);
  reportUnknownState(
    { name: term.name, underline, exact: isSpeltOut(term) ? at() : undefined },
    states,
    declared,
    context,
  );
  return false;
}

function doubtAboutWord(
  word: string,
  inCode: boolean,
  { declared, spelling, states }: Reader,
): string | undefined {
  if (!declared.states) return doubtAbout(word, inCode, spelling);
  const isProse = !inCode && (STAND_IN.test(word) || word.includes(' ')) && !nearest(word, states.keys());
  return isProse ? 'is not the name of a state' : undefined;
}

function refuse(text: string, reason: string, { cell }: Mention, { context, declared }: Reader): [] {
  const alias = `say which states it means with \`aliases: { ${JSON.stringify(text)}: [state] }\` (\`[]\` for none)`;
  const couldBeName = !declared.states && /^[\p{L}\p{N}_ ./-]+$/u.test(text) && !ANY.test(text);
  const help = couldBeName ? `${alias}; or list every state with \`states\`.` : `${alias}.`;
  context.report('cell-unreadable', cell, `${quote(text)} ${reason}`, help);
  return [];
}

/** `exact` is the name alone, unless an alias stands for it. */
export function reportUnknownState(
  { name, underline, exact }: { name: string; underline: Span | Place; exact?: Span | Place },
  states: ReadonlyMap<string, unknown>,
  { source }: Declared,
  context: Context,
): void {
  const listing = source ? ` The states are listed at ${cite(source.place)}.` : '';
  context.report(
    'state-unknown',
    underline,
    `${quote(name)} is not a state of ${context.name}`,
    suggest(name, [...states.keys()]) + listing,
    exact && respelling(exact, name, nearest(name, states.keys())),
  );
}
