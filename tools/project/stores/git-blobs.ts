import { finding, wholeFile } from '../../diagnostics/diagnostic.js';
import { FILE_BYTES } from '../../diagnostics/limits.js';
import { Refusal } from '../refusal.js';
import type { Repository } from './git.js';
import { GitPipe, PipeClosed } from './git-pipe.js';
import type { Failure } from './store.js';

/** One file of the index or of a commit. */
export interface GitEntry {
  /** From the top of the repository. */
  readonly path: string;
  readonly mode: string;
  readonly object: string;
}

/** The command that brings the content of these files into a partial clone. */
export type FetchCommand = (paths: readonly string[]) => string;

/** A program that outlives a run, such as an editor, must not gather git processes. */
const IDLE_MILLISECONDS = 2000;

/** Reads any number of files through one git process, which starts when the first is wanted. */
export class BlobReader {
  readonly #repository: Repository;
  readonly #fetchCommand: FetchCommand;
  /** For a file that was over the limit, only its size. */
  readonly #blobs = new Map<string, Buffer | number>();
  #pipe?: GitPipe;
  #idle?: NodeJS.Timeout;

  constructor(repository: Repository, fetchCommand: FetchCommand) {
    this.#repository = repository;
    this.#fetchCommand = fetchCommand;
  }

  read(entry: GitEntry, limit: number): Buffer | Failure {
    this.preload([entry], limit);
    const blob = this.#blobs.get(entry.object);
    return Buffer.isBuffer(blob) && blob.length <= limit ? blob : { failure: 'EFBIG' };
  }

  /** Asking for many files at once saves waiting for each. */
  preload(entries: readonly GitEntry[], limit = FILE_BYTES): void {
    const wanted = entries.filter(({ object }) => {
      const blob = this.#blobs.get(object);
      return blob === undefined || (typeof blob === 'number' && blob <= limit);
    });
    if (wanted.length === 0) return;
    const pipe = this.#open();
    pipe.write(wanted.map(({ object }) => `${object}\n`).join(''));
    for (const [index, entry] of wanted.entries()) {
      const reason = this.#receive(pipe, entry, limit);
      if (reason === undefined) continue;
      this.#close();
      throw this.#refusal(entry, reason, wanted.slice(index));
    }
  }

  /** Returns why git did not give the content, if it did not. */
  #receive(pipe: GitPipe, { object }: GitEntry, limit: number): string | undefined {
    try {
      const [, type, digits] = pipe.readLine().split(' ');
      if (type !== 'blob') return 'the repository lacks its content';
      const size = Number(digits);
      if (size > limit) pipe.skip(size);
      this.#blobs.set(object, size > limit ? size : pipe.read(size));
      pipe.readLine();
      return undefined;
    } catch (error) {
      if (error instanceof PipeClosed) return error.message;
      throw error;
    }
  }

  /** It ends the run, since some readers would take a file that they cannot read for one that is absent. */
  #refusal({ path }: GitEntry, reason: string, unread: readonly GitEntry[]): Refusal {
    const help = fetchHelp(this.#fetchCommand(unread.map((entry) => entry.path)));
    return new Refusal([finding('git-failed', wholeFile(''), `git cannot read ${path}: ${reason}`, help)]);
  }

  #open(): GitPipe {
    if (!this.#pipe) {
      this.#pipe = new GitPipe(this.#repository, ['cat-file', '--batch']);
      this.#idle = setTimeout(() => this.#close(), IDLE_MILLISECONDS).unref();
    }
    this.#idle?.refresh();
    return this.#pipe;
  }

  #close(): void {
    clearTimeout(this.#idle);
    this.#pipe?.close();
    this.#pipe = undefined;
  }
}

export function fetchHelp(command: string): string {
  return `normark never fetches. In a partial clone, first run \`${command}\` at the top of the repository.`;
}
