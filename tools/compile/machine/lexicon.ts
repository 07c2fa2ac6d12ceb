import { isCode, type Phrase } from '../cells/phrase.js';
import { foldName } from '../names.js';
import { type Declared, phraseKey } from './declared.js';
import type { Lexicon } from './grammar.js';
import type { Spelling } from './spelling.js';
import { ANY } from './vocabulary/states.js';

/** The states that `states` or `aliases` give to a text. */
export function declaredLookup({
  aliases,
  states = [],
}: Declared): (text: string) => readonly string[] | undefined {
  const listed = new Set(states.map(({ name }) => name));
  return (text) => {
    if (listed.has(text)) return [text];
    return aliases.size > 0 ? aliases.get(phraseKey(text))?.map(({ name }) => name) : undefined;
  };
}

export function lexiconOf(declared: Declared, { certain }: Spelling): Lexicon {
  const lookUp = declaredLookup(declared);
  const folded = new Set(declared.states?.map(({ name }) => foldName(name)));
  return (phrase) => {
    const known = lookUp(phrase.text);
    if (known) return known;
    // "Start" beside a listed `start` is a slip to report, not the marker of an initial state.
    const isState = declared.states ? folded.has(foldName(phrase.text)) : certain.has(phrase.text);
    return isState && (isCode(phrase) || !isBareWildcard(phrase)) ? [phrase.text] : undefined;
  };
}

/** An alias that settles "any" as a target must not narrow the wildcard "any" among the sources. */
export function forSources(lexicon: Lexicon, targets: readonly Phrase[], { aliases }: Declared): Lexicon {
  const settled = new Set(
    targets
      .filter(isBareWildcard)
      .map(({ text }) => phraseKey(text))
      .filter((key) => aliases.has(key)),
  );
  return (phrase) =>
    isBareWildcard(phrase) && settled.has(phraseKey(phrase.text)) ? undefined : lexicon(phrase);
}

function isBareWildcard({ text }: Phrase): boolean {
  return ANY.exec(text)?.[0] === text;
}
