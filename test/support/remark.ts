import * as assert from 'uvu/assert';
import { parseMarkdown, parseMdx } from '../../tools/markdown/parse.js';
import { readDocument } from '../../tools/markdown/read.js';
import { reparse } from '../../tools/markdown/reparse.js';
import { parseTree } from '../../tools/markdown/tree.js';

/** The document that one parse of the whole page by remark gives. */
function readWithRemark(page, detail) {
  const tree = parseTree(page);
  const root = tree.isMdx ? parseMdx(tree.masked) : parseMarkdown(tree.masked);
  const isMaskedFence = (node) => node.type === 'code' && tree.masked !== page.text;
  return readDocument(page, detail, {
    parseTree: () => ({ ...tree, root }),
    reparse: (node) => (isMaskedFence(node) ? reparse(node, page.text, tree) : node),
  });
}

/** remark finds no list or quote below a `---` that opens no front matter, and lets a stray `</pre>` end a table. */
const KNOWN_DIFFERENCE = /^---\n(?![\s\S]*(?<=\n)---\n)|[^\n]\n *<\/pre>/;

/** Asserts that a page is read as remark alone reads it. Returns false if, instead, one of its blocks is refused. */
export function holdToRemark(page, detail, batchSize) {
  if (KNOWN_DIFFERENCE.test(page.text)) return true;
  const parsers = { parseTree, reparse: (node, text, tree) => reparse(node, text, tree, batchSize) };
  const document = readDocument(page, detail, parsers);
  if (document.blocks.some(({ damage }) => damage?.cause === 'ambiguous')) return false;
  assert.equal(document, readWithRemark(page, detail));
  return true;
}
