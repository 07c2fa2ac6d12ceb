import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { REPOSITORY } from '../support/scratch.js';

const built = (name) => readFileSync(`${REPOSITORY}/dist/${name}`, 'utf8');

test("only the server's own bundle has its library, whose licence is passed on", () => {
  const holders = ['normark.cjs', 'program.cjs', 'index.js', 'editor.cjs'].filter((name) =>
    built(name).includes('textDocument/publishDiagnostics'),
  );
  assert.equal(holders, ['editor.cjs']);
  assert.match(built('THIRD-PARTY-LICENSES.txt'), /== vscode-languageserver \S+ ==\s+Copyright/);
});

test.run();
