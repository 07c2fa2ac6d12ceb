import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { commands, type ExtensionContext, type TextDocument, type WorkspaceFolder, workspace } from 'vscode';
import { LanguageClient, type ServerOptions, TransportKind } from 'vscode-languageclient/node';

// The manifest keeps this extension off until the workspace is trusted, since it runs a program that is found there.

const EXTENSIONS = ['md', 'mdx', 'mdc', 'markdown', 'yaml', 'yml', 'json'];

/** One for each folder of the workspace, since each may have its own version of normark. */
const clients = new Map<string, LanguageClient>();

export function activate({ subscriptions }: ExtensionContext): void {
  subscriptions.push(
    workspace.onDidOpenTextDocument(startFor),
    workspace.onDidChangeWorkspaceFolders(restart),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration('normark') && restart()),
    commands.registerCommand('normark.restart', restart),
  );
  workspace.textDocuments.forEach(startFor);
}

export async function deactivate(): Promise<void> {
  const running = [...clients.values()];
  clients.clear();
  // One that never started cannot be stopped.
  await Promise.allSettled(running.map((client) => client.dispose()));
}

async function restart(): Promise<void> {
  await deactivate();
  workspace.textDocuments.forEach(startFor);
}

function startFor({ uri }: TextDocument): void {
  const folder = workspace.getWorkspaceFolder(uri);
  if (uri.scheme !== 'file' || !folder || clients.has(folder.uri.toString())) return;
  const server = serverFor(dirname(uri.fsPath), folder);
  if (!server) return;
  const pattern = { baseUri: folder.uri.toString(), pattern: `**/*.{${EXTENSIONS.join(',')}}` };
  const client = new LanguageClient('normark', 'normark', server, {
    workspaceFolder: folder,
    documentSelector: [{ scheme: 'file', pattern }],
  });
  clients.set(folder.uri.toString(), client);
  // The client itself shows why it could not start.
  client.start().catch(() => undefined);
}

/** Undefined if nothing around the document uses normark. */
function serverFor(start: string, folder: WorkspaceFolder): ServerOptions | undefined {
  const setting = workspace.getConfiguration('normark', folder).get<string>('path');
  const module = setting
    ? resolve(folder.uri.fsPath, setting)
    : findAbove(start, ['node_modules/normark/dist/normark.cjs']);
  const common = { args: ['lsp'], transport: TransportKind.stdio };
  if (module) return { ...common, module };
  if (!findAbove(start, ['normark.yaml', 'normark.yml'])) return undefined;
  // On Windows npm installs a command as a batch file, which only a shell can start.
  return { ...common, command: 'normark', options: { shell: process.platform === 'win32' } };
}

function findAbove(folder: string, names: readonly string[]): string | undefined {
  const found = names.map((name) => join(folder, name)).find((path) => existsSync(path));
  return found ?? (dirname(folder) === folder ? undefined : findAbove(dirname(folder), names));
}
