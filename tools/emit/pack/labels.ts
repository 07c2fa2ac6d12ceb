import type { Nodes } from 'mdast';
import { type Page, rangeOf } from '../../markdown/position.js';
import { parseTree } from '../../markdown/tree.js';
import { walk } from '../../markdown/walk.js';
import { type Edit, splice } from '../splice.js';

type Labelled = Extract<Nodes, { identifier: string }>;

const LABEL = String.raw`\[(?:\\.|[^\\[\]])*\]`;
const FIRST_LABEL = new RegExp(`^${LABEL}`, 's');
const LAST_LABEL = new RegExp(`${LABEL}$`, 's');

/** In one file the first definition of a link or footnote label wins, so later pages get labels of their own. */
export function separateLabels(bodies: readonly Page[]): string[] {
  const pages = bodies.map((page) => ({ ...page, nodes: page.text.includes(']:') ? labelledIn(page) : [] }));
  const taken = new Set(pages.flatMap(({ nodes }) => nodes.map(({ identifier }) => identifier)));
  const earlier = new Set<string>();
  let number = 0;
  const freeLabel = (): string => {
    do number += 1;
    while (taken.has(`label-${number}`));
    return `label-${number}`;
  };
  return pages.map(({ text, nodes }) => {
    const own = new Set(nodes.map(keyOf));
    const renamed = new Map([...own].filter((key) => earlier.has(key)).map((key) => [key, freeLabel()]));
    for (const key of own) earlier.add(key);
    const edits = nodes.flatMap((node) => {
      const label = renamed.get(keyOf(node));
      return label === undefined ? [] : relabel(node, label, text);
    });
    return splice(text, edits);
  });
}

function labelledIn({ file, text }: Page): Labelled[] {
  const nodes: Labelled[] = [];
  // After a blank line, a rule at the top of a page cannot pass for front matter.
  walk(parseTree({ file, text: `\n${text}` }).root, (node) => {
    if ('identifier' in node) nodes.push(node);
  });
  return nodes;
}

function keyOf({ type, identifier }: Labelled): string {
  return type.startsWith('footnote') ? `^${identifier}` : identifier;
}

function relabel(node: Labelled, label: string, text: string): Edit {
  const [start = 0, end = 0] = rangeOf(node).map((offset) => offset - 1);
  const written = text.slice(start, end);
  if (!('referenceType' in node)) {
    const mark = node.type === 'definition' ? '' : '^';
    return {
      range: [start, start + (FIRST_LABEL.exec(written)?.[0].length ?? 0)],
      text: `[${mark}${label}]`,
    };
  }
  const old = node.referenceType === 'shortcut' ? '' : (LAST_LABEL.exec(written)?.[0] ?? '');
  return { range: [end - old.length, end], text: `[${label}]` };
}
