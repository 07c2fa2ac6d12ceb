import { type CodeAction, CodeActionKind } from 'vscode-languageserver';
import type { SuggestedEdit } from '../../diagnostics/diagnostic.js';
import { quote } from '../../diagnostics/wording.js';
import type { Document } from '../../markdown/document.js';
import { documentReader } from '../../project/document-reader.js';
import { type ScannedTable, scanDocument } from '../../project/runs/scan.js';
import type { Source } from '../../project/source.js';
import type { Cursor } from '../cursor.js';
import { blockAround, declaredIn } from '../definitions.js';
import { show } from '../diagnostics.js';
import { lineBreakOf, workspaceEditOf } from './actions.js';

/** For an undeclared table, diagram or list of moves, the declaration that `scan` proposes. */
export async function declareActions(cursor: Cursor): Promise<CodeAction[]> {
  const { analysis, file, real, line } = cursor;
  const source = analysis.project?.sources.get(real);
  if (!analysis.project || !source) return [];
  // The run may have needed none of this page's blocks.
  const document = await documentReader().read({ file, text: source.text }, 'blocks');
  const block = blockAround(document, line);
  const declared = new Set(declaredIn(source.document, analysis.project).map((one) => one.block.line));
  if (!block || declared.has(block.line)) return [];

  const proposals = scanDocument(document, new Set(analysis.project.model.declared.keys()));
  const table = proposals.find((one) => one.line === block.line && one.declaration);
  if (!table) return [];
  // Without the table of its states, the machine would not compile.
  const states = proposals.filter(({ name }) => name !== undefined && name === table.states);
  const wanted = [table, ...states];
  const edits = wanted.flatMap((one) => insertionOf(one, document, source));
  if (edits.length < wanted.length || wanted.some((one) => declared.has(one.line))) return [];
  const warnings = analysis.diagnostics.filter(
    (one) => one.code === 'table-undeclared' && one.file === file && one.line === block.line,
  );
  return [
    {
      title: `Declare ${wanted.map(({ kind, name = '' }) => `the ${kind} ${quote(name)}`).join(' and ')}`,
      kind: CodeActionKind.QuickFix,
      diagnostics: warnings.map((warning) => show(warning, analysis).shown),
      edit: workspaceEditOf(edits, analysis),
    },
  ];
}

/** The comment takes the block's place, and the block goes to the next line, within the same quote or list item. */
function insertionOf(
  { line, declaration }: ScannedTable,
  document: Document,
  { text, stored }: Source,
): SuggestedEdit[] {
  const block = blockAround(document, line);
  if (!block) return [];
  const lead = text.split('\n')[line - 1]?.slice(0, block.column - 1) ?? '';
  const inserted = `${declaration}${lineBreakOf(stored)}${lead.replace(/[^\s>]/g, ' ')}`;
  return [{ file: document.file, line, column: block.column, length: 0, text: inserted }];
}
