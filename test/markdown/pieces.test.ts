import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parseMarkdown } from '../../tools/markdown/parse.js';
import { parseInPieces } from '../../tools/markdown/pieces.js';
import { readDocument } from '../../tools/markdown/read.js';
import { markdown, settings } from '../support/random.js';

test('parsing in pieces reads every document as one whole parse does', () => {
  const property = fc.property(
    markdown,
    fc.boolean(),
    fc.constantFrom(1, 60, 16_000),
    (text, keepsProse, size) => {
      const page = { file: 'a.md', text };
      const inPieces = readDocument(page, keepsProse, () => parseInPieces(text, keepsProse, size));
      assert.equal(inPieces, readDocument(page, keepsProse, parseMarkdown));
    },
  );
  fc.assert(property, {
    ...settings(1500),
    examples: [['- ```\n- `a`\n    ```\n\n>>>>>>> other\n', true, 1]],
  });
});

test('a document survives JSON, as the cache needs', () => {
  const property = fc.property(markdown, (text) => {
    const document = readDocument({ file: 'a.md', text }, true);
    assert.equal(JSON.parse(JSON.stringify(document)), document);
  });
  fc.assert(property, settings(300));
});

test('plain prose never reaches the parser', () => {
  const root = parseInPieces('# Title\n\nSome prose.\n\n- a\n- b\n\nSee [this](a.md).\n', false);
  assert.equal(
    root.children.map(({ type, position }) => `${type} ${position.start.line}`),
    ['heading 1', 'paragraph 8'],
  );
});

test.run();
