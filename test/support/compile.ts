import * as assert from 'uvu/assert';
import { compile } from '../../tools/compile/compile.js';
import { wholeFile } from '../../tools/diagnostics/diagnostic.js';
import { compareFindings } from '../../tools/diagnostics/order.js';
import { readDocument } from '../../tools/markdown/read.js';

/** Compiles one document, with no disk. `found` is `line code` for each finding. */
export function compiled(text, entries = []) {
  const document = readDocument({ file: 'a.md', text }, 'prose');
  const result = compile(new Map([['a.md', document]]), {
    entries,
    locate: () => ({ ...wholeFile('normark.yaml'), line: 0 }),
  });
  const findings = [...document.findings, ...result.findings].sort(compareFindings);
  return {
    model: result.model,
    findings,
    found: findings.map(({ line, code }) => `${line} ${code}`),
    get(name) {
      assert.ok(
        !result.model.broken.has(name),
        findings.map(({ line, message }) => `${line}: ${message}`).join('\n'),
      );
      return result.model.definitions.get(name);
    },
  };
}

export function movesOf({ transitions }) {
  return [...new Set(transitions.map(({ from, to }) => `${from}>${to}`))].sort().join(' ');
}

export function namesIn({ members }) {
  return members.map(({ name }) => name);
}
