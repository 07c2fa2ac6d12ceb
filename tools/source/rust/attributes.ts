import type { SyntaxNode } from '@lezer/common';
import { itemsOf, partsOf, type Syntax } from '../syntax.js';

/** What `#[serde(…)]` says. A flag has no text. */
type Options = ReadonlyMap<string, string>;

const upperFirst = (word: string): string => word.replace(/^./, (first) => first.toUpperCase());

/** The choices of `rename_all`. Each takes the name, and its words in lower case. */
const CASES: Readonly<Record<string, (name: string, words: readonly string[]) => string>> = {
  lowercase: (name) => name.toLowerCase(),
  UPPERCASE: (name) => name.toUpperCase(),
  PascalCase: (_, words) => words.map(upperFirst).join(''),
  camelCase: (_, [first, ...rest]) => first + rest.map(upperFirst).join(''),
  snake_case: (_, words) => words.join('_'),
  SCREAMING_SNAKE_CASE: (_, words) => words.join('_').toUpperCase(),
  'kebab-case': (_, words) => words.join('-'),
  'SCREAMING-KEBAB-CASE': (_, words) => words.join('-').toUpperCase(),
};

/** The options in the attributes above a node, each as its tokens: `rename`, `=` and `"a"`. */
export function attributesOf(node: SyntaxNode, wanted: RegExp, syntax: Syntax): Map<string, SyntaxNode[]> {
  const within = ([key, list]: readonly SyntaxNode[]): SyntaxNode[][] => {
    const items = list?.name === 'ParenthesizedTokens' ? itemsOf(list) : [];
    return wanted.test(syntax.textOf(key)) ? items : items.flatMap(within);
  };
  const options: SyntaxNode[][] = [];
  for (
    let above = node.prevSibling;
    above && /Attribute$|Comment$/.test(above.name);
    above = above.prevSibling
  )
    options.push(...within(partsOf(above.getChild('MetaItem'))));
  return new Map(options.map((tokens) => [syntax.textOf(tokens[0]), tokens]));
}

/** Where a name differs by direction, it is the one that is written. */
export function optionsOf(node: SyntaxNode, syntax: Syntax): Options {
  return new Map(
    Array.from(attributesOf(node, /^serde$/, syntax), ([name, [, second, third]]) => {
      const inner = second?.name === 'ParenthesizedTokens' ? itemsOf(second) : [];
      const value =
        third ?? (inner.find(([direction]) => syntax.textOf(direction) === 'serialize') ?? inner[0])?.[2];
      return [name, syntax.textOf(value).slice(1, -1)];
    }),
  );
}

/** serde starts a word at each capital of a variant, so `HTTPError` becomes `h_t_t_p_error`. */
export function serdeName(name: string, own: Options, outer: Options): string {
  const words = name.split(/^\p{Lu}/u.test(name) ? /(?=\p{Lu})/u : '_').map((word) => word.toLowerCase());
  const style = outer.get('rename_all') ?? '';
  return own.get('rename') ?? (Object.hasOwn(CASES, style) ? CASES[style]?.(name, words) : undefined) ?? name;
}
