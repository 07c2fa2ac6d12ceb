import { join, relative, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Location, Position } from 'vscode-languageserver';
import type { Span } from '../diagnostics/diagnostic.js';
import { isWithin, pathOf, realPathOf } from './paths.js';

/** The text that the editor holds for a file, saved or not. */
export interface OpenFile {
  readonly uri: string;
  readonly path: string;
  readonly version: number;
  readonly bytes: Buffer;
  /** The editor counts a byte order mark that it keeps in the text. normark never does. */
  readonly hasMark: boolean;
}

export type Point = Pick<Span, 'line' | 'column'>;

/**
 * The files and folders that the editor has open, by their real paths. A run knows a file by that path and counts
 * from 1; the editor knows it by the address that it was opened under, and counts from 0.
 */
export class EditorFiles {
  readonly open = new Map<string, OpenFile>();
  /** For each folder of the workspace, the path by which the editor knows it. */
  readonly folders = new Map<string, string>();
  /** By address, the latest to change last. Through a symbolic link, one file can be open under two. */
  readonly #buffers = new Map<string, OpenFile>();

  pathOf(uri: string): string | undefined {
    const path = pathOf(uri);
    return this.#buffers.get(uri)?.path ?? (path && realPathOf(resolve(path)));
  }

  /** Returns the file's path. */
  update(uri: string, version: number, text: string): string | undefined {
    const path = this.pathOf(uri);
    if (path === undefined) return undefined;
    const buffer = { uri, path, version, bytes: Buffer.from(text), hasMark: text.startsWith('\ufeff') };
    this.#buffers.delete(uri);
    this.#buffers.set(uri, buffer);
    this.open.set(path, buffer);
    return path;
  }

  /** Returns the file's path. */
  close(uri: string): string | undefined {
    const path = this.#buffers.get(uri)?.path;
    if (path === undefined) return undefined;
    this.#buffers.delete(uri);
    const other = [...this.#buffers.values()].findLast((buffer) => buffer.path === path);
    if (other) this.open.set(path, other);
    else this.open.delete(path);
    return path;
  }

  /** Undefined for a file that is not open. */
  versionOf(uri: string): number | undefined {
    return this.#buffers.get(uri)?.version;
  }

  addFolder(uri: string): void {
    const path = pathOf(uri);
    if (path !== undefined) this.folders.set(realPathOf(resolve(path)), path);
  }

  contents(): Map<string, Buffer> {
    return new Map(Array.from(this.open, ([path, { bytes }]) => [path, bytes]));
  }

  uriOf(path: string): string {
    const open = this.open.get(path);
    if (open) return open.uri;
    const folder = [...this.folders].find(([real]) => isWithin(path, real));
    return pathToFileURL(folder ? join(folder[1], relative(folder[0], path)) : path).href;
  }

  locationOf(path: string, { line, column, length }: Span): Location {
    const start = {
      line: Math.max(0, line - 1),
      character: Math.max(0, column - 1) + this.#lead(path, line),
    };
    return {
      uri: this.uriOf(path),
      range: { start, end: { ...start, character: start.character + length } },
    };
  }

  pointOf(path: string, { line, character }: Position): Point {
    return { line: line + 1, column: Math.max(0, character - this.#lead(path, line + 1)) + 1 };
  }

  #lead(path: string, line: number): number {
    return line === 1 && this.open.get(path)?.hasMark ? 1 : 0;
  }
}
