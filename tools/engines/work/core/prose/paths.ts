import { readScope } from '../../../scope/scope.js';
import type { BodyLine } from '../payload/blocks.js';
import { splitAt } from './sections.js';

const CODE_OR_WORD = /`([^`]+)`|[^\s`]+/g;
const PATH_CHARACTERS = /^[\p{L}\p{N}_.*][\p{L}\p{N}_.*/[\]{},+-]*$/u;
/** A folder and then a file with an extension, a closing slash or a glob. So `and/or` and `origin/main` are none. */
const IN_A_FOLDER = /^[^/]+\/(?:.*\/)?(?:[^/]*\.(?:[a-z][a-z\d]{0,9}|\{[a-z,]+\})|\*+|)$/i;
/** A name such as `total.ts` could lie in any folder, but these kinds usually lie at the top. */
const AT_THE_TOP = /^(?:[A-Z_]+\.md|package(?:-lock)?\.json|[\w-]+\.toml)$/;
const ELSEWHERE =
  /^[\w-]+(?:\.[\w-]+)+\/|(?:^|\/)(?:node_modules|site-packages|\.git)\/|^w\/$|\.\.\.|(?:^|\/)(?:node|next|vue|react)\.js$/i;
const HANDS_OFF =
  /\b(?:not|never|without)\s+(?:be\s+)?(?:touch|chang|edit|modif)|n['’]t\s+(?:touch|change|edit|modify)|\bleave\b.*\b(?:alone|as it is)|\bout[ -]of[ -]scope\b|\bnot in scope\b|\bnon-goals?\b|\boff[ -]limits\b/i;
const PATH_MARK = /\/|\.\w/;

/** The paths that a text names, but for those under "Out of scope" or in a sentence such as "Do not touch `src/pay/`". */
export function pathsIn(prose: readonly BodyLine[]): string[] {
  const paths = splitAt(HANDS_OFF, prose)
    .others.flatMap(({ text }) => (PATH_MARK.test(text) ? text.split(/(?<=[.;!?])\s+/) : []))
    .filter((sentence) => PATH_MARK.test(sentence) && !HANDS_OFF.test(sentence))
    .flatMap((sentence) => [...sentence.matchAll(CODE_OR_WORD)])
    .filter(([word]) => PATH_MARK.test(word))
    .map(([word, code]) => withoutPlace(code ?? withoutPunctuation(word)))
    .filter(isPath);
  return [...new Set(paths)];
}

function withoutPunctuation(word: string): string {
  return word
    .replace(/^\[([^\]]+)\]\(.*/, '$1')
    .replace(/^(?:["'(]|\*\*(?!\/))+|(?:["').,;:!?]|(?<!\/)\*\*){1,8}$/g, '');
}

function withoutPlace(path: string): string {
  return path.replace(/^\.\//, '').replace(/(?::\d+){1,2}(?:-\d+)?$|#L\d+(?:-L\d+)?$/, '');
}

function isPath(word: string): boolean {
  return (
    word.length < 300 &&
    PATH_CHARACTERS.test(word) &&
    (IN_A_FOLDER.test(word) || AT_THE_TOP.test(word)) &&
    !ELSEWHERE.test(word) &&
    readScope({ allowed: [word] }).faults.length === 0
  );
}
