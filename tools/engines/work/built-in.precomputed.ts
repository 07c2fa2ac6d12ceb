import { compile } from '../../compile/compile.js';
import type { Definition } from '../../compile/model.js';
import { isFatal, wholeFile } from '../../diagnostics/diagnostic.js';
import { cite } from '../../diagnostics/wording.js';
import { readDocument } from '../../markdown/read.js';
import { readSpecPages, SPEC_FOLDER } from './io/spec-pages.js';

/** A line in the package is of no use to a project, and line 0 is how a citation tells that a rule is built in. */
const NO_LINE = { line: 0, column: 0, length: 0 };

/** The engine's own rules, compiled. The built package holds the result, and never runs this. */
export function compute(): Definition[] {
  const documents = [...readSpecPages(/^(?:work-[\w-]+|receipts)\.md$/)].map(([name, text]) =>
    readDocument({ file: `${SPEC_FOLDER}/${name}`, text }, 'outline'),
  );
  const { model, findings } = compile(new Map(documents.map((document) => [document.file, document])), {
    entries: [],
    locate: () => wholeFile(SPEC_FOLDER),
  });
  const fault = [...documents.flatMap((document) => document.findings), ...findings].find(isFatal);
  if (fault) throw new Error(`the built-in rules do not compile: ${cite(fault)} ${fault.message}`);
  return JSON.parse(JSON.stringify([...model.definitions.values()], withoutSource));
}

function withoutSource(key: string, value: object): object {
  if (key === 'span' || key === 'place') return { ...value, ...NO_LINE };
  return key === 'cells' ? [] : value;
}
