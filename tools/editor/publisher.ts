import type { Diagnostic, PublishDiagnosticsParams } from 'vscode-languageserver';
import { groupBy } from '../data/group.js';
import type { Analysis } from './analysis.js';
import { diagnosticsOf } from './diagnostics.js';
import type { EditorFiles } from './editor-files.js';
import { isWithin } from './paths.js';

/** Knows what the editor shows, and so what it must be told. */
export class Publisher {
  readonly #files: EditorFiles;
  /** By address, as JSON. A file with no diagnostics has no entry. */
  #shown = new Map<string, string>();
  /** Editors move their marks along with the text, so a file that was typed in gets its diagnostics again. */
  readonly #touched = new Set<string>();
  /** The open files that have been typed in, the latest first. */
  #edited: readonly string[] = [];

  constructor(files: EditorFiles) {
    this.#files = files;
  }

  noteOpening(path: string): void {
    this.#touched.add(path);
  }

  noteEdit(path: string): void {
    this.#touched.add(path);
    this.#edited = [path, ...this.#edited.filter((other) => other !== path)];
  }

  /** The messages that bring the editor up to date. */
  changesFor(analyses: readonly Analysis[]): PublishDiagnosticsParams[] {
    const current = this.#collect(analyses);
    const shown = new Map(Array.from(current, ([uri, diagnostics]) => [uri, JSON.stringify(diagnostics)]));
    const touched = [...this.#touched].filter((path) => analyses.some(({ root }) => isWithin(path, root)));
    // Clearing comes first: an editor may take the old and the new spelling of an address for one file.
    const uris = new Set([
      ...[...this.#shown.keys()].filter((uri) => !shown.has(uri)),
      ...[...shown.keys()].filter((uri) => shown.get(uri) !== this.#shown.get(uri)),
      ...touched.map((path) => this.#files.uriOf(path)),
    ]);
    this.#shown = shown;
    this.#touched.clear();
    return Array.from(uris, (uri) => ({
      uri,
      version: this.#files.versionOf(uri),
      diagnostics: current.get(uri) ?? [],
    }));
  }

  /** A file may be in several projects, and gets what they agree on once. */
  #collect(analyses: readonly Analysis[]): Map<string, Diagnostic[]> {
    this.#edited = this.#edited.filter((path) => this.#files.open.has(path));
    const all = analyses.flatMap((analysis) => {
      const edited = this.#edited.find((path) => analysis.inputs.has(path));
      return diagnosticsOf(analysis, edited && this.#files.uriOf(edited));
    });
    const distinct = new Map(all.map((one) => [JSON.stringify(one), one]));
    const byFile = groupBy([...distinct.values()], ({ uri }) => uri);
    return new Map(Array.from(byFile, ([uri, group]) => [uri, group.map(({ shown }) => shown)]));
  }
}
