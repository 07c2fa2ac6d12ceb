import type { Parser, SyntaxNode, Tree } from '@lezer/common';
import { type DataSource, fileSource, placeOfRange } from '../data/source.js';
import { type Place, wholeFile } from '../diagnostics/diagnostic.js';
import { hasMoreThan, SOURCE_MARKS, tooDense } from '../diagnostics/limits.js';
import { unwrap } from './comments.js';
import { exact } from './operators.js';
import { type Literal, orComputed, type Positioned, type Static } from './static.js';
import { computedFault, refuse, Unreadable } from './unreadable.js';

const ESCAPE =
  /\\(?:x([\da-f]{2})|u\{([\da-f]{1,5})\}|u([\da-f]{4})|U000([\da-f]{5})|([0-7]{1,3})|([\s\S]))/gi;
const ESCAPED: Readonly<Record<string, string>> = {
  n: '\n',
  r: '\r',
  t: '\t',
  '\n': '',
  '\\': '\\',
  '"': '"',
  "'": "'",
};

/** One file as a Lezer grammar parses it: what Python, Go and Rust share. */
export class Syntax {
  readonly file: string;
  readonly text: string;
  readonly #tree: Tree;
  readonly #source: DataSource;

  constructor(parser: Parser, file: string, text: string) {
    if (hasMoreThan(SOURCE_MARKS, /[([{,;=+]/g, text))
      throw new Unreadable(tooDense(wholeFile(file), SOURCE_MARKS, 'expressions'));
    this.file = file;
    this.text = text;
    this.#tree = parser.parse(text);
    this.#source = fileSource(file, text);
  }

  get top(): SyntaxNode {
    return this.#tree.topNode;
  }

  textOf(node: SyntaxNode | null | undefined): string {
    return node ? this.text.slice(node.from, node.to) : '';
  }

  placeOf({ from, to }: SyntaxNode): Place {
    return placeOfRange(this.#source, [from, to]);
  }

  /** The place of a node, and the lines of comment directly above it. */
  positionOf(node: SyntaxNode): Positioned {
    const lines: string[] = [];
    for (let end = this.#lineStart(node.from) - 1; end > 0; end = this.#lineStart(end) - 1) {
      const line = this.text.slice(this.#lineStart(end), end).trim();
      if (!/^(?:\/\/|#)/.test(line)) break;
      // A Rust attribute may stand between a comment and its item.
      if (!line.startsWith('#[')) lines.unshift(line.replace(/^(?:\/\/+|#:?) ?/, ''));
    }
    const startsLine = /^\s*$/.test(this.text.slice(this.#lineStart(node.from), node.from));
    return { place: this.placeOf(node), comment: startsLine ? unwrap(lines.join('\n')) : undefined };
  }

  #lineStart(offset: number): number {
    return offset === 0 ? 0 : this.text.lastIndexOf('\n', offset - 1) + 1;
  }

  /** Refuses the node as computed if there is no `value`. */
  scalar(node: SyntaxNode, value: Literal | undefined): Static {
    return value === undefined
      ? this.refuseComputed(node)
      : { ...this.positionOf(node), shape: 'scalar', value };
  }

  refuseComputed(node: SyntaxNode): never {
    throw new Unreadable(computedFault(this.placeOf(node), this.textOf(node)));
  }

  /** Reads a part that may be computed without spoiling what holds it. */
  part(node: SyntaxNode, read: () => Static): Static {
    return orComputed(this.placeOf(node), read);
  }

  /** The parser skips what it cannot read, which could be a member. A fault elsewhere, or `within` a function, is no obstacle. */
  refuseFaults({ from, to }: SyntaxNode, within?: string): void {
    this.#tree.iterate({
      from,
      to,
      enter: ({ type, node }) => {
        if (type.isError && node.to > from)
          refuse(this.placeOf(node), 'this cannot be parsed', 'correct the syntax.');
        return type.name !== within;
      },
    });
  }

  /** Every node of these types, in the order of the text. */
  findAll(...names: string[]): SyntaxNode[] {
    const found: SyntaxNode[] = [];
    this.#tree.iterate({ enter: (one) => void (names.includes(one.name) && found.push(one.node)) });
    return found;
  }
}

/** A node's children, without comments. */
export function partsOf(node: SyntaxNode | null | undefined): SyntaxNode[] {
  const parts: SyntaxNode[] = [];
  for (let child = node?.firstChild; child; child = child.nextSibling)
    if (!child.name.endsWith('Comment')) parts.push(child);
  return parts;
}

/** Splits nodes at those of one type. No group is empty. */
export function splitAt(separator: string, nodes: readonly SyntaxNode[]): SyntaxNode[][] {
  const groups: SyntaxNode[][] = [[]];
  for (const node of nodes) {
    if (node.name === separator) groups.push([]);
    else groups.at(-1)?.push(node);
  }
  return groups.filter((group) => group.length > 0);
}

/** What stands between a node's brackets, split at its commas. */
export function itemsOf(node: SyntaxNode | null | undefined): SyntaxNode[][] {
  return splitAt(',', partsOf(node).slice(1, -1));
}

export function ancestorOf(node: SyntaxNode, name: string): SyntaxNode | undefined {
  return node.parent?.name === name ? node.parent : node.parent ? ancestorOf(node.parent, name) : undefined;
}

export function readNumber(written: string): number | undefined {
  return exact(Number(written.replaceAll('_', '')));
}

export function decodeEscapes(written: string): string {
  return written.replace(ESCAPE, (whole, byte, braced, short, long, octal, other) => {
    if (other !== undefined) return ESCAPED[other] ?? whole;
    return String.fromCodePoint(Number.parseInt(octal ?? byte ?? braced ?? short ?? long, octal ? 8 : 16));
  });
}
