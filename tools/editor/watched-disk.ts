import { type FSWatcher, type WatchEventType, watch } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { openWorkTree } from '../project/stores/checkout.js';
import { findTop, gitFolderOf } from '../project/stores/git-folder.js';
import { failureOf, isFailure, type Store } from '../project/stores/store.js';
import { isWithin } from './paths.js';

/** What the disk said of one folder and its files, and the watcher that tells when that stops being true. */
interface KeptFolder {
  readonly watcher: FSWatcher;
  listing?: ReturnType<Store['list']>;
  /** Each file that was asked for. One that could not be read has no bytes, and is tried again. */
  readonly contents: Map<string, Buffer | undefined>;
}

export interface DiskListener {
  /** A file or folder has changed, with all that is beneath it. */
  onChange(path: string): void;
  onUnwatchable(error: Error): void;
}

/** The system drops events when too many wait, and says nothing. After so many, none is relied on. */
const MOST_EVENTS = 1000;
/** A change of one of these can change what git ignores, anywhere in its folder. */
const GIT_NAMES = ['.gitignore', '.git'];

/** The disk, answering from memory and with the same objects until a file event touches the answer. */
export class WatchedDisk implements Store {
  readonly #listener: DiskListener;
  readonly #folders = new Map<string, KeptFolder>();
  readonly #ignored = new Map<string, ReturnType<Store['ignored']>>();
  /** For each of git's own folders that is watched, the top of its checkout. */
  readonly #checkouts = new Map<string, string>();
  #source = openWorkTree();
  #eventsSinceListing = 0;

  constructor(listener: DiskListener) {
    this.#listener = listener;
  }

  // These are properties, since a store is extended by spreading it.

  readonly list: Store['list'] = (folder) => {
    this.#eventsSinceListing = 0;
    const kept = this.#keep(folder);
    if (!kept) return this.#source.list(folder);
    kept.listing ??= this.#source.list(folder);
    return kept.listing;
  };

  /** A run lists a folder before it reads a file there, so the watcher is in place. */
  readonly read: Store['read'] = (file, limit) => {
    const contents = this.#folders.get(dirname(file))?.contents;
    const kept = contents?.get(file);
    if (kept && kept.length <= limit) return kept;
    const bytes = this.#source.read(file, limit);
    contents?.set(file, isFailure(bytes) ? undefined : bytes);
    return bytes;
  };

  /** A link may lead through folders that nothing watches, so it is followed anew each time. */
  readonly follow: Store['follow'] = (link) => this.#source.follow(link);

  readonly ignored: Store['ignored'] = (folder) => {
    if (!this.#ignored.has(folder)) this.#watchCheckout(folder);
    const answer = this.#ignored.get(folder) ?? this.#source.ignored(folder);
    this.#ignored.set(folder, answer);
    return answer;
  };

  /** Drops what is known of a path and of all beneath it, and tells the listener. */
  forget(path: string): void {
    const parent = this.#folders.get(dirname(path));
    if (parent) parent.listing = undefined;
    parent?.contents.delete(path);
    this.#release(path);
    this.#ignored.clear();
    this.#source = openWorkTree();
    this.#listener.onChange(GIT_NAMES.includes(basename(path)) ? dirname(path) : path);
  }

  forgetAll(): void {
    for (const folder of this.#folders.keys()) this.forget(folder);
  }

  #release(top: string): void {
    for (const [folder, { watcher }] of this.#folders) {
      if (!isWithin(folder, top)) continue;
      watcher.close();
      this.#folders.delete(folder);
    }
  }

  /**
   * What git ignores depends on the folders above, and on its index. The index also holds the files that a sparse
   * checkout leaves out, which a switch of branches changes without touching the disk.
   */
  #watchCheckout(folder: string): void {
    const top = findTop(folder);
    if (top === undefined) return;
    for (let inner = folder; inner !== top; inner = dirname(inner)) this.#keep(dirname(inner));
    const gitFolder = gitFolderOf(top);
    this.#checkouts.set(gitFolder, top);
    this.#keep(gitFolder);
  }

  /** Folders are watched rather than files, since many editors save by renaming. Undefined if this one cannot be. */
  #keep(folder: string): KeptFolder | undefined {
    const known = this.#folders.get(folder);
    if (known) return known;
    try {
      const watcher = watch(folder, (event, name) => this.#notice(folder, event, name));
      const kept = { watcher: watcher.on('error', () => this.forget(folder)), contents: new Map() };
      this.#folders.set(folder, kept);
      return kept;
    } catch (error) {
      // The watcher of its parent sees a folder come back, or become readable.
      const isAway = ['ENOENT', 'ENOTDIR', 'EACCES'].includes(failureOf(error).failure);
      if (!isAway) this.#listener.onUnwatchable(error as Error);
      else if (dirname(folder) !== folder) this.#keep(dirname(folder));
      return undefined;
    }
  }

  #notice(folder: string, event: WatchEventType, name: string | null): void {
    const top = this.#checkouts.get(folder);
    if (top !== undefined && name !== basename(folder)) {
      if (name === 'index') this.forget(top);
      return;
    }
    // An event with the folder's own name may mean that it was removed, and the watcher with it.
    const path = name === null || name === basename(folder) ? folder : join(folder, name);
    this.#eventsSinceListing += 1;
    if (this.#eventsSinceListing > MOST_EVENTS) this.forgetAll();
    else if (event === 'rename' || path === folder || GIT_NAMES.includes(basename(path))) this.forget(path);
    // Only its content has changed. A log that grows, or an editor's swap file, starts no run.
    else if (this.#folders.get(folder)?.contents.delete(path)) this.#listener.onChange(path);
  }
}
