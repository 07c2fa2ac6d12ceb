import { type Memory, onceForEach } from '../data/memory.js';
import type { Place, Result } from '../diagnostics/diagnostic.js';
import type { Static } from './static.js';
import { Unreadable } from './unreadable.js';

/** The project's files, by paths from its root. A reader keeps what it has made of them only through `once`. */
export interface Files extends Pick<Memory, 'once'> {
  /** Undefined if there is no such file. */
  read(file: string): Result<string> | undefined;
  has(file: string): boolean;
  /** The names in a folder. */
  list(folder: string): readonly string[];
  /** Says what is about to be read, which lets git send it all at once. */
  preload(files: readonly string[]): void;
}

export interface Declared {
  /** As it is written. */
  readonly code: string;
  /** Reading waits, since any declaration can be shown as code. It throws `Unreadable`. */
  read(): Static;
}

/** One place where a program reads its environment. */
export interface VariableRead {
  /** Undefined if it is computed. */
  readonly name?: string;
  readonly place: Place;
  readonly fallback?: Static;
}

export interface SourceFile {
  /** What the file itself declares. */
  readonly names: readonly string[];
  find(name: string): Declared | undefined;
  readVariables?(): VariableRead[];
}

/** Parses a file, or throws `Unreadable`. Undefined if there is no such file. */
export type OpenFile = (file: string) => SourceFile | undefined;

export interface Language {
  readonly name: string;
  readonly files: RegExp;
  /** Whether its files are code, which may read environment variables. */
  readonly isProgram?: boolean;
  /** A parser is large, so it is loaded only if a file needs it. */
  load(): Promise<{ opener(files: Files): OpenFile }>;
}

/** Parses each file once, whether or not that works. */
export function onceEach<Parsed>(
  files: Files,
  parse: (file: string, text: string) => Parsed,
): (file: string) => Parsed | undefined {
  const attempt = onceForEach(files, (file: string): Parsed | Unreadable | undefined => {
    const text = files.read(file);
    if (text && 'findings' in text) return new Unreadable(...text.findings);
    try {
      return text && parse(file, text.value);
    } catch (error) {
      if (error instanceof Unreadable) return error;
      throw error;
    }
  });
  return (file) => {
    const parsed = attempt(file);
    if (parsed instanceof Unreadable) throw parsed;
    return parsed;
  };
}
