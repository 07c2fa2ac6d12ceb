import { basename, dirname } from 'node:path';
import { CONFIG_FILES, findConfig } from '../project/find-config.js';
import { overlay } from '../project/stores/overlay.js';
import type { Store } from '../project/stores/store.js';
import { type Analysis, analyse } from './analysis.js';
import type { EditorFiles } from './editor-files.js';
import { isWithin } from './paths.js';

/** The projects that the editor's folders and open files belong to, each with its latest analysis. */
export class Projects {
  readonly #disk: Store;
  readonly #files: EditorFiles;
  readonly #analyses = new Map<string, Analysis>();
  /** The roots of the projects whose analysis is out of date. */
  readonly #outdated = new Set<string>();
  #mayHaveMoved = true;

  constructor(disk: Store, files: EditorFiles) {
    this.#disk = disk;
    this.#files = files;
  }

  /** The text of an open file has changed. */
  noteEdit(path: string): void {
    if (CONFIG_FILES.includes(basename(path))) this.#mayHaveMoved = true;
    for (const [root, { inputs }] of this.#analyses) if (inputs.has(path)) this.#outdated.add(root);
  }

  /** Anything at or beneath a path may have come, gone or changed. */
  noteChange(path: string): void {
    this.#mayHaveMoved = true;
    for (const root of this.#analyses.keys())
      if (isWithin(path, root) || isWithin(root, path)) this.#outdated.add(root);
  }

  /** Checks each project that a change has touched. Returns them all, the innermost first. */
  async refresh(): Promise<Analysis[]> {
    if (this.#mayHaveMoved) this.#findRoots();
    for (const root of this.#outdated) {
      this.#outdated.delete(root);
      this.#analyses.set(root, await analyse(root, this.#disk, this.#files, this.#analyses.get(root)));
    }
    return [...this.#analyses.values()].sort((left, right) => right.root.length - left.root.length);
  }

  /** A project of the workspace stays when its last file is closed, so that its findings can still be visited. */
  #findRoots(): void {
    this.#mayHaveMoved = false;
    const store = overlay(this.#disk, this.#files.contents());
    const folders = [...this.#files.folders.keys()];
    const staying = [...this.#analyses.keys()].filter((root) => folders.some((one) => isWithin(root, one)));
    const starts = new Set([...folders, ...staying, ...Array.from(this.#files.open.keys(), dirname)]);
    const roots = new Set([...starts].flatMap((folder) => rootAbove(folder, store) ?? []));
    for (const root of [...this.#analyses.keys()].filter((one) => !roots.has(one))) {
      this.#analyses.delete(root);
      this.#outdated.delete(root);
    }
    for (const root of roots) if (!this.#analyses.has(root)) this.#outdated.add(root);
  }
}

function rootAbove(folder: string, store: Store): string | undefined {
  try {
    const { snapshot, findings } = findConfig(store, folder, false);
    return findings.some(({ code }) => code === 'config-missing') ? undefined : snapshot.root;
  } catch {
    // A run from this folder meets the same fault, and reports it.
    return folder;
  }
}
