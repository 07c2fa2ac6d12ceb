import { spawn } from 'node:child_process';
import { relative } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { fileURLToPath, pathToFileURL } from 'node:url';
import * as assert from 'uvu/assert';
import { createMessageConnection } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { BIN } from './scratch.js';

const running = new Set();
process.on('exit', () => {
  for (const server of running) server.kill();
});

/**
 * An editor with a real server. Files go by their paths from the first folder of the workspace, and a position is
 * written as some text of the file with `‸` for the cursor.
 */
export async function editorIn(folder, { capabilities = {}, roots = [folder.root], nodeFlags = [] } = {}) {
  const server = spawn(process.execPath, [...nodeFlags, BIN, 'lsp', '--stdio'], {
    cwd: folder.root,
    env: folder.env,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  running.add(server);
  const exit = new Promise((resolve) => server.on('close', resolve));
  const connection = createMessageConnection(server.stdout, server.stdin);
  connection.onClose(() => connection.dispose());
  const [buffers, shown, published, messages] = [new Map(), new Map(), [], []];
  const base = roots[0] ?? folder.root;
  const uriOf = (file) => pathToFileURL(`${base}/${file}`).href;
  const fileOf = (uri) => relative(base, fileURLToPath(uri));
  const textOf = (file) => buffers.get(file)?.getText() ?? folder.read(file);
  const documentOf = (file) => TextDocument.create(uriOf(file), '', 0, textOf(file));
  const notify = (method, params) => connection.sendNotification(method, params);
  const request = (method, params) => connection.sendRequest(method, params);

  connection.onNotification('textDocument/publishDiagnostics', ({ uri, diagnostics }) => {
    published.push(fileOf(uri));
    shown.set(fileOf(uri), diagnostics);
  });
  connection.onNotification((_method, { message }) => messages.push(message));
  connection.listen();
  const workspaceFolders = roots.map((root) => ({ name: root, uri: pathToFileURL(root).href }));
  await request('initialize', { processId: null, rootUri: null, workspaceFolders, capabilities });
  notify('initialized', {});

  function positionOf(file, marked) {
    const offset = textOf(file).indexOf(marked.replace('‸', ''));
    assert.ok(offset >= 0, `${file} lacks ${marked}`);
    return documentOf(file).positionAt(offset + Math.max(0, marked.indexOf('‸')));
  }

  const editor = {
    pid: server.pid,
    published,
    /** What the server showed or logged. A test takes out those that it expects. */
    messages,
    uriOf,
    textOf,
    notify,
    request,
    open(file, text = folder.read(file)) {
      buffers.set(file, TextDocument.create(uriOf(file), '', 1, text));
      notify('textDocument/didOpen', {
        textDocument: { uri: uriOf(file), languageId: '', version: 1, text },
      });
    },
    close(file) {
      buffers.delete(file);
      notify('textDocument/didClose', { textDocument: { uri: uriOf(file) } });
    },
    /** Replaces the text between two offsets. */
    splice(file, start, end, text) {
      const buffer = buffers.get(file);
      const contentChanges = [
        { range: { start: buffer.positionAt(start), end: buffer.positionAt(end) }, text },
      ];
      TextDocument.update(buffer, contentChanges, buffer.version + 1);
      notify('textDocument/didChange', {
        textDocument: { uri: buffer.uri, version: buffer.version },
        contentChanges,
      });
    },
    edit(file, from, to) {
      if (!buffers.has(file)) editor.open(file);
      const start = textOf(file).indexOf(from);
      assert.ok(start >= 0, `${file} lacks ${from}`);
      editor.splice(file, start, start + from.length, to);
    },
    apply({ changes }) {
      for (const [uri, edits] of Object.entries(changes)) {
        const file = fileOf(uri);
        editor.edit(file, textOf(file), TextDocument.applyEdits(documentOf(file), edits));
      }
    },
    ask(method, file, marked = '', extra = {}) {
      const position = positionOf(file, marked);
      const place = {
        textDocument: { uri: uriOf(file) },
        position,
        range: { start: position, end: position },
      };
      return request(`textDocument/${method}`, { ...place, ...extra });
    },
    actions: (file, marked) => editor.ask('codeAction', file, marked, { context: { diagnostics: [] } }),
    /** `file:line text` of a location. */
    describe: ({ uri, range }) =>
      `${fileOf(uri)}:${range.start.line + 1} ${documentOf(fileOf(uri)).getText(range)}`,
    /** All that the editor shows. The server checks what has changed before it answers any request. */
    async diagnostics() {
      await request('textDocument/documentSymbol', { textDocument: { uri: uriOf('no such file') } });
      return [...shown.keys()]
        .sort()
        .flatMap((file) => shown.get(file).map((one) => ({ ...one, file, uri: uriOf(file) })));
    },
    /** `file:line text code` of each error and warning. */
    async found() {
      const all = await editor.diagnostics();
      return all.filter(({ severity }) => severity < 3).map((one) => `${editor.describe(one)} ${one.code}`);
    },
    /** Waits, without a word to the server, until these are the codes of the errors and warnings. */
    async comesToShow(expected) {
      const current = () =>
        [...shown.keys()]
          .sort()
          .flatMap((file) =>
            shown.get(file).flatMap(({ severity, code }) => (severity < 3 ? `${file} ${code}` : [])),
          );
      for (let tries = 0; tries < 1000 && String(current()) !== String(expected); tries += 1) await pause(20);
      assert.equal(current(), expected);
    },
    async quit() {
      await connection.sendRequest('shutdown');
      await connection.sendNotification('exit');
      assert.is(await exit, 0);
      assert.equal(messages, []);
      running.delete(server);
    },
  };
  return editor;
}

/** Runs `use` with an editor, which must then end in good order. */
export async function withEditor(folder, use, options = {}) {
  const editor = await editorIn(folder, options);
  try {
    await use(editor);
  } finally {
    await editor.quit();
  }
}
