import { type Connection, MessageType, ShowMessageNotification, TextDocuments } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import type { Analysis } from './analysis.js';
import { EditorFiles } from './editor-files.js';
import { Projects } from './projects.js';
import { Publisher } from './publisher.js';
import { WatchedDisk } from './watched-disk.js';

/** Long enough to take in the keystrokes that came during the last run, and too short to notice. */
const TYPING_MILLISECONDS = 15;
/** A save or a checkout is several steps, and the files between them mean nothing. */
const SETTLING_MILLISECONDS = 100;

/** Follows the editor's buffers and the disk, and keeps the diagnostics up to date with both. */
export class Workspace {
  readonly files = new EditorFiles();
  readonly #connection: Connection;
  readonly #disk = new WatchedDisk({
    onChange: (path) => this.#noteChangeOnDisk(path),
    onUnwatchable: (error) => this.#warnOfUnwatchable(error),
  });
  readonly #projects = new Projects(this.#disk, this.files);
  readonly #publisher = new Publisher(this.files);
  #latest: Promise<readonly Analysis[]> = Promise.resolve([]);
  /** Set while a change waits to be checked. */
  #timer: NodeJS.Timeout | undefined;
  #hasWarned = false;

  constructor(connection: Connection) {
    this.#connection = connection;
    const documents = new TextDocuments(TextDocument);
    documents.onDidChangeContent(({ document }) => this.#update(document));
    documents.onDidClose(({ document }) => this.#close(document.uri));
    // These serve where the system sends no file events.
    documents.onDidSave(({ document }) => this.#forget(document.uri));
    connection.onDidChangeWatchedFiles(({ changes }) => {
      for (const { uri } of changes) this.#forget(uri);
    });
    documents.listen(connection);
  }

  changeFolders(added: readonly string[], removed: readonly string[]): void {
    for (const uri of removed) this.files.folders.delete(this.files.pathOf(uri) ?? '');
    for (const uri of added) this.files.addFolder(uri);
    for (const uri of [...added, ...removed]) this.#forget(uri);
  }

  /** Every project as it is now, the innermost first. A change that waits is checked at once. */
  current(): Promise<readonly Analysis[]> {
    if (!this.#timer) return this.#latest;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#latest = this.#latest.then(async () => {
      const analyses = await this.#projects.refresh();
      for (const change of this.#publisher.changesFor(analyses)) this.#connection.sendDiagnostics(change);
      return analyses;
    });
    return this.#latest;
  }

  /** For an answer that must not rest on a file event having arrived. */
  readAgain(): void {
    this.#disk.forgetAll();
  }

  /** Shows a message that needs no answer. */
  tell(type: MessageType, message: string): void {
    this.#connection.sendNotification(ShowMessageNotification.type, { type, message });
  }

  #update(document: TextDocument): void {
    const wasOpen = this.files.open.has(this.files.pathOf(document.uri) ?? '');
    const path = this.files.update(document.uri, document.version, document.getText());
    if (path === undefined) return;
    if (wasOpen) {
      this.#publisher.noteEdit(path);
      this.#projects.noteEdit(path);
    } else {
      this.#publisher.noteOpening(path);
      this.#projects.noteChange(path);
    }
    this.#schedule(TYPING_MILLISECONDS);
  }

  #close(uri: string): void {
    const path = this.files.close(uri);
    if (path !== undefined) this.#disk.forget(path);
  }

  #forget(uri: string): void {
    const path = this.files.pathOf(uri);
    if (path !== undefined) this.#disk.forget(path);
  }

  #noteChangeOnDisk(path: string): void {
    this.#projects.noteChange(path);
    this.#schedule(SETTLING_MILLISECONDS);
  }

  /** A later change does not put the run off, or steady typing would never be checked. */
  #schedule(delay: number): void {
    this.#timer ??= setTimeout(() => this.current(), delay);
  }

  #warnOfUnwatchable({ message }: Error): void {
    if (this.#hasWarned) return;
    this.#hasWarned = true;
    const consequence =
      'normark cannot watch every folder, so it may see a change on disk only at your next edit';
    this.tell(MessageType.Warning, `${consequence}: ${message}`);
  }
}
