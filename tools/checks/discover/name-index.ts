import { looseName } from '../code/names.js';
import type { Candidate } from './candidates.js';
import { couldPair } from './evidence.js';

/** Where a member can be declared: at the start of a line, after `{` or `,`, or in quotation marks. */
const DECLARED_WORD =
  /^[ \t#]*(?:pub |readonly |public |export |- )?([\w-]+)|[{,] ?(\w+)|["'`]([\w .:/-]{1,80})(?=["'`,])/gm;

/** The start of an import or a function at the top of a file, up to the next line that starts with a letter. */
const NO_DECLARATION =
  /^(?:export |default |pub(?:\(\w+\))? |async )*(?:(?:import|from|use|function|def|func|fn|impl)\b|const \w+(?:: [^=\n]+)? = (?:async )?(?:\(|(?:React\.)?(?:forwardRef|memo)\b)).*(?:\n(?![A-Za-z@]).*)*/gm;

/** A method of a class, with every line that is indented further. */
const METHOD =
  /^([ \t]+)(?:(?:async|public|private|protected|static|get|set|override|def) )*\w+\(.*[{:(]\n(?:(?:\1[ \t)].*)?\n)*/gm;

/** Finds the candidates that share names with some code. */
export class NameIndex {
  readonly #byName = new Map<string, Candidate[]>();
  readonly #spellings = new Map<string, string>();

  constructor(candidates: readonly Candidate[]) {
    for (const candidate of candidates) {
      for (const name of candidate.names) {
        const holders = this.#byName.get(name) ?? [];
        holders.push(candidate);
        this.#byName.set(name, holders);
      }
    }
  }

  /** Each candidate that could pair with these names, and those that it shares. */
  overlaps(names: ReadonlySet<string>): [Candidate, Set<string>][] {
    const shared = new Map<Candidate, Set<string>>();
    for (const name of names)
      for (const candidate of this.#byName.get(name) ?? [])
        shared.set(candidate, (shared.get(candidate) ?? new Set()).add(name));
    return [...shared].filter(([candidate, common]) => couldPair(common, candidate.names.size));
  }

  /** The documented names that a text may declare. This spares most files a parse. */
  namesIn(text: string): Set<string> {
    const names = new Set<string>();
    // Go's constants repeat their type: `StateOpen` is `open`.
    const hasPrefixes = text.includes('iota');
    for (const [, first, second, third] of text
      .replace(NO_DECLARATION, '')
      .replace(METHOD, '')
      .matchAll(DECLARED_WORD)) {
      const word = first ?? second ?? third ?? '';
      this.#add(word, names);
      if (hasPrefixes) for (const { index } of word.matchAll(/\B[A-Z]/g)) this.#add(word.slice(index), names);
    }
    return names;
  }

  #add(word: string, names: Set<string>): void {
    const name = this.#spellings.get(word) ?? looseName(word);
    this.#spellings.set(word, name);
    if (this.#byName.has(name)) names.add(name);
  }
}
