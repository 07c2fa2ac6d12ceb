import { isMap, isScalar, isSeq, parseDocument, type Scalar } from 'yaml';
import type { Path } from '../../data/source.js';

/** The place of the cursor in YAML or JSON that may be half typed. */
export interface Slot {
  /** The path of the value, or of the mapping that a key is being added to. */
  readonly path: Path;
  /** Both are true of a word alone in a list, which may become either. */
  readonly mayBeKey: boolean;
  readonly mayBeValue: boolean;
  /** The quotation mark that the cursor stands within. */
  readonly quote?: '"' | "'";
  /** The keys of a mapping, without the one under the cursor. */
  keysAt(path: Path): string[];
  /** A text, or the texts of a list. */
  textsAt(path: Path): string[];
}

/** A word that is put in at the cursor, so that the parser finds something there even if nothing is typed yet. */
export const CURSOR = 'normarkcursor';

/** A word alone on its line would be read as the rest of the text above. */
const LONE_WORD = new RegExp(String.raw`^([ \t]*[^\s:,"'#[\]{}]*${CURSOR}[^\s:,"'#[\]{}]*)[ \t]*$`, 'm');

const QUOTES: Partial<Record<Scalar.Type, Slot['quote']>> = { QUOTE_DOUBLE: '"', QUOTE_SINGLE: "'" };

type Found = Pick<Slot, 'path' | 'mayBeKey' | 'mayBeValue'> & { readonly node: Scalar };

/** `text` holds `CURSOR`. Undefined if that is in a comment. */
export function slotIn(text: string): Slot | undefined {
  const document = parseDocument(text.replace(LONE_WORD, '$1:'), { uniqueKeys: false });
  const found = find(document.contents, []);
  if (!found) return undefined;
  const nodeAt = (path: Path): unknown => document.getIn(path, true);
  const textsOf = (nodes: readonly unknown[]): string[] =>
    nodes.flatMap((node) =>
      isScalar(node) && node.value !== null && !holdsCursor(node) ? String(node.value) : [],
    );
  const { node, ...place } = found;
  return {
    ...place,
    quote: QUOTES[node.type ?? 'PLAIN'],
    keysAt(path) {
      const mapping = nodeAt(path);
      return isMap(mapping) ? textsOf(mapping.items.map(({ key }) => key)) : [];
    },
    textsAt(path) {
      const value = nodeAt(path);
      return textsOf(isSeq(value) ? value.items : [value]);
    },
  };
}

/** The same slot, seen from a mapping or a list that holds it `depth` steps down. */
export function within(slot: Slot, depth: number): Slot {
  const prefix = slot.path.slice(0, depth);
  return {
    ...slot,
    path: slot.path.slice(depth),
    keysAt: (path) => slot.keysAt([...prefix, ...path]),
    textsAt: (path) => slot.textsAt([...prefix, ...path]),
  };
}

function holdsCursor({ value }: Scalar): boolean {
  return String(value).includes(CURSOR);
}

function find(node: unknown, path: Path): Found | undefined {
  if (isScalar(node) && holdsCursor(node))
    return { node, path, mayBeKey: typeof path.at(-1) !== 'string', mayBeValue: true };
  if (isSeq(node)) return firstOf(node.items, (item, index) => find(item, [...path, index]));
  if (!isMap(node)) return undefined;
  return firstOf(node.items, ({ key, value }) => {
    if (isScalar(key) && holdsCursor(key)) return { node: key, path, mayBeKey: true, mayBeValue: false };
    return find(value, [...path, String(isScalar(key) ? key.value : '')]);
  });
}

function firstOf<Item>(
  items: readonly Item[],
  look: (item: Item, index: number) => Found | undefined,
): Found | undefined {
  for (const [index, item] of items.entries()) {
    const found = look(item, index);
    if (found) return found;
  }
  return undefined;
}
