import {
  CodeActionKind,
  type Connection,
  createConnection,
  type InitializeParams,
  MessageType,
  type Position,
  type ServerCapabilities,
  type TextDocumentIdentifier,
  TextDocumentSyncKind,
  type WorkspaceEdit,
} from 'vscode-languageserver/node';
import { decode } from '../project/text-file.js';
import { complete } from './completion/complete.js';
import { type Cursor, cursorIn } from './cursor.js';
import { quickFixes, withVersions } from './features/actions.js';
import { declareActions } from './features/declare.js';
import { hover } from './features/hover.js';
import { findDefinition, findReferences } from './features/navigation.js';
import { prepareRename, rename } from './features/rename.js';
import { outlineOf, searchSymbols, symbolsIn } from './features/symbols.js';
import { Workspace } from './workspace.js';

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  completionProvider: { triggerCharacters: ['`'] },
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
  hoverProvider: true,
  definitionProvider: true,
  referencesProvider: true,
  renameProvider: { prepareProvider: true },
  documentSymbolProvider: true,
  workspaceSymbolProvider: true,
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
};

/** Speaks the Language Server Protocol on standard input and output. It never returns: the editor ends the process. */
export function serve(version: string): Promise<never> {
  const connection = createConnection(process.stdin, process.stdout);
  const workspace = new Workspace(connection);
  connection.onInitialize((client) => {
    connection.onInitialized(() => followFolders(connection, workspace, client));
    answerRequests(connection, workspace, client);
    return { capabilities: CAPABILITIES, serverInfo: { name: 'normark', version } };
  });
  connection.listen();
  return new Promise(() => undefined);
}

function followFolders(connection: Connection, workspace: Workspace, client: InitializeParams): void {
  const urisOf = (folders: readonly { uri: string }[]): string[] => folders.map(({ uri }) => uri);
  workspace.changeFolders(
    urisOf(client.workspaceFolders ?? (client.rootUri ? [{ uri: client.rootUri }] : [])),
    [],
  );
  if (!client.capabilities.workspace?.workspaceFolders) return;
  connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) =>
    workspace.changeFolders(urisOf(added), urisOf(removed)),
  );
}

interface Request {
  readonly textDocument: TextDocumentIdentifier;
  readonly position?: Position;
}

function answerRequests(connection: Connection, workspace: Workspace, client: InitializeParams): void {
  const { files } = workspace;
  const takesTree = client.capabilities.textDocument?.documentSymbol?.hierarchicalDocumentSymbolSupport;
  const takesVersions = client.capabilities.workspace?.workspaceEdit?.documentChanges;
  const forClient = (edit: WorkspaceEdit): WorkspaceEdit =>
    takesVersions ? withVersions(edit, files) : edit;

  /** Outside every project the answer is `null`. */
  async function at<Answer>(
    { textDocument, position = { line: 0, character: 0 } }: Request,
    answer: (cursor: Cursor, path: string) => Answer | Promise<Answer>,
  ): Promise<Answer | null> {
    const path = files.pathOf(textDocument.uri);
    if (path === undefined) return null;
    const cursor = cursorIn(await workspace.current(), path, files.pointOf(path, position));
    return cursor ? answer(cursor, path) : null;
  }

  connection.onCompletion((request) =>
    at(request, (cursor, path) => {
      const file = decode(path, files.open.get(path)?.bytes ?? Buffer.alloc(0));
      return 'value' in file ? complete(cursor, file.value.text) : [];
    }),
  );
  connection.onHover((request) => at(request, hover));
  connection.onDefinition((request) => at(request, findDefinition));
  connection.onReferences((request) =>
    at(request, (cursor) => findReferences(cursor, request.context?.includeDeclaration !== false)),
  );
  connection.onDocumentSymbol((request) => (takesTree ? at(request, outlineOf) : at(request, symbolsIn)));
  connection.onWorkspaceSymbol(async ({ query }) => searchSymbols(await workspace.current(), query));
  connection.onPrepareRename((request) => at(request, prepareRename));
  connection.onRenameRequest((request) => {
    workspace.readAgain();
    return at(request, async (cursor) => {
      const edit = await rename(cursor, request.newName, (text) => workspace.tell(MessageType.Info, text));
      return edit && forClient(edit);
    });
  });
  connection.onCodeAction(({ textDocument, range, context }) =>
    at({ textDocument, position: range.start }, async (cursor) => {
      // An editor that asks for another kind, as on saving, may apply all that it gets.
      if (context?.only?.length && !context.only.includes(CodeActionKind.QuickFix)) return [];
      const actions = [...quickFixes(cursor, range.end.line + 1), ...(await declareActions(cursor))];
      return actions.map((action) => ({ ...action, edit: action.edit && forClient(action.edit) }));
    }),
  );
}
