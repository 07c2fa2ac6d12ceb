import { type CodeAction, CodeActionKind, type TextEdit, type WorkspaceEdit } from 'vscode-languageserver';
import type { SuggestedEdit } from '../../diagnostics/diagnostic.js';
import { quote } from '../../diagnostics/wording.js';
import type { TextFile } from '../../project/text-file.js';
import type { Analysis } from '../analysis.js';
import type { Cursor } from '../cursor.js';
import { show } from '../diagnostics.js';
import type { EditorFiles } from '../editor-files.js';

/** The corrections of the findings on the lines from the cursor to `lastLine`, those under the cursor first. */
export function quickFixes({ analysis, file, line, column }: Cursor, lastLine: number): CodeAction[] {
  const isUnderCursor = (action: { line: number; column: number; length: number }): boolean =>
    action.line === line && action.column <= column && column <= action.column + action.length;
  return analysis.diagnostics
    .filter((one) => one.file === file && line <= one.line && one.line <= lastLine)
    .sort((left, right) => Number(isUnderCursor(right)) - Number(isUnderCursor(left)))
    .flatMap((diagnostic) => {
      const { edits, help } = diagnostic;
      if (!edits) return [];
      const [only] = edits;
      return {
        title: edits.length === 1 && only?.length && only.text ? `Change to ${quote(only.text)}` : help,
        kind: CodeActionKind.QuickFix,
        diagnostics: [show(diagnostic, analysis).shown],
        isPreferred: isUnderCursor(diagnostic),
        edit: workspaceEditOf(edits, analysis),
      };
    });
}

export function workspaceEditOf(edits: readonly SuggestedEdit[], { locationOf }: Analysis): WorkspaceEdit {
  const changes: Record<string, TextEdit[]> = {};
  for (const edit of edits) {
    const { uri, range } = locationOf(edit);
    changes[uri] = [...(changes[uri] ?? []), { range, newText: edit.text }];
  }
  return { changes };
}

/** An editor refuses such an edit if the text has changed since, where the plain one would land in the wrong place. */
export function withVersions({ changes = {} }: WorkspaceEdit, files: EditorFiles): WorkspaceEdit {
  return {
    documentChanges: Object.entries(changes).map(([uri, edits]) => ({
      textDocument: { uri, version: files.versionOf(uri) ?? null },
      edits,
    })),
  };
}

/** Not every editor gives inserted text the line endings of its file. */
export function lineBreakOf(file: TextFile | undefined): string {
  return /\r\n?|\n/.exec(file?.stored ?? '')?.[0] ?? '\n';
}
