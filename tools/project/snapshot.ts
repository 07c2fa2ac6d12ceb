import { join, sep } from 'node:path';
import { isGitInternal, leavesProject } from '../compile/project-path.js';
import { type Memory, NO_MEMORY, onceForEach } from '../data/memory.js';
import { type Finding, finding, type Place, type Result, wholeFile } from '../diagnostics/diagnostic.js';
import { DOCUMENT_BYTES, FILE_BYTES, MEGABYTE, OUTPUT_BYTES } from '../diagnostics/limits.js';
import { fingerprintOf } from './cache/observations.js';
import { Recorder, type Steps } from './cache/steps.js';
import { followTree, TREE_TOPIC } from './cache/tree-version.js';
import {
  describeFailure,
  type EntryType,
  type Failure,
  isFailure,
  type Store,
  SUBMODULE,
} from './stores/store.js';
import { decode, type TextFile } from './text-file.js';
import { type Resolved, Tree } from './tree.js';

/** A file that has been asked for. Each part is made when it is first wanted. */
interface OpenFile {
  readonly absolute: string;
  readonly limit: number;
  fingerprint?: string;
  bytes?: Buffer | Failure;
  text?: Result<TextFile>;
}

/** One project's files, by paths relative to its root. Each is read once, so a run sees one version of it. */
export class Snapshot {
  readonly root: string;
  readonly #store: Store;
  readonly #prefix: string;
  readonly #files = new Map<string, OpenFile>();
  /** Known to be files of the project, with no symbolic link on the way. */
  readonly #regular = new Set<string>();
  #tree: Tree;
  #memory = NO_MEMORY;
  #hasEarlierSteps = false;
  #note?: { tree(key: string): void; recall(path: string): void; read(path: string, limit: number): void };

  constructor(store: Store, root: string) {
    this.#store = store;
    this.root = root;
    this.#prefix = join(root, sep);
    this.#tree = new Tree(store, root);
  }

  get memory(): Memory {
    return this.#memory;
  }

  /**
   * From now on `memory` reuses these steps, and each question that is put to the snapshot counts for them. All depend
   * on the text of `configFile`, which must have been read.
   */
  remember(steps: Steps, configFile: string): void {
    const recorder = new Recorder(steps);
    this.#hasEarlierSteps = steps.table.size > 0;
    this.#tree = new Tree(followTree(this.#store, steps), this.root);
    const readUpTo = onceForEach(NO_MEMORY, (limit: number) =>
      recorder.topic(`read ${limit}`, (path) => this.#version(path, limit)),
    );
    // A step's question can be answered only if its topic is known by then.
    [DOCUMENT_BYTES, FILE_BYTES, OUTPUT_BYTES].forEach(readUpTo);
    const read = (path: string, limit: number): void => readUpTo(limit)(path);
    const recall = recorder.topic('recall', (path) => {
      const file = this.#files.get(path);
      return file ? this.#version(path, file.limit) : '';
    });
    const { version } = steps.tree;
    this.#note = { read, recall, tree: recorder.topic(TREE_TOPIC, () => version) };
    this.#memory = recorder
      .memory((document) => read(document, DOCUMENT_BYTES))
      .given(() => [configFile, this.recall(configFile)]);
  }

  list(real: string): ReadonlyMap<string, EntryType> | Failure {
    return this.#askTree().list(real);
  }

  resolve(path: string): Resolved {
    const tree = this.#askTree();
    return this.#regular.has(path) ? { type: 'file', real: path } : tree.resolve(path);
  }

  isLink(path: string): boolean {
    return this.#askTree().isLink(path);
  }

  isIgnored(real: string): boolean {
    return this.#askTree().isIgnored(real);
  }

  get ignoreFailure(): Failure | undefined {
    return this.#askTree().ignoreFailure;
  }

  #askTree(): Tree {
    this.#note?.tree('');
    return this.#tree;
  }

  /** Says that a run is about to ask for all of these. That they are regular files is then remembered in one step. */
  expect(purpose: string, paths: readonly string[]): void {
    this.preload(paths);
    const version = this.#memory.fingerprintOf(paths.join('\0'));
    if (version === undefined) return;
    const findOthers = () =>
      paths.filter((path) => this.resolve(path).real !== path || !this.#realFileOf(path));
    const others = new Set(this.#memory.step(['irregular', purpose], findOthers, version));
    for (const path of paths) if (!others.has(path)) this.#regular.add(path);
  }

  /** A run that remembers its steps reads few of the files, and so loads none ahead. */
  preload(paths: readonly string[]): void {
    if (this.#hasEarlierSteps) return;
    this.#store.preload?.(paths.map((path) => join(this.root, this.#tree.resolve(path).real)));
  }

  /** Undefined if there is no such file. `at` is where the path was named, if not by a glob. */
  read(path: string, limit: number, at: () => Place = () => wholeFile(path)): Result<TextFile> | undefined {
    this.#note?.read(path, limit);
    const problem = pathProblem(path, leavesProject(path) ? undefined : this.#tree.resolve(path), at);
    if (problem) return { findings: [problem] };
    const file = this.#open(path, limit);
    return file && this.#textOf(path, file);
  }

  /** A name for a file's content, which git has without reading it. Undefined if nothing is remembered. */
  fingerprint(path: string, limit: number): string | undefined {
    this.#note?.read(path, limit);
    return this.#note && this.#version(path, limit);
  }

  /** Whether a file is exactly this text. Most outputs are, and then need be neither decoded nor kept. */
  holds(path: string, text: string): boolean {
    this.#note?.read(path, OUTPUT_BYTES);
    const file = this.#open(path, OUTPUT_BYTES);
    const bytes = file && (file.bytes ?? this.#store.read(file.absolute, file.limit));
    return Buffer.isBuffer(bytes) && bytes.equals(Buffer.from(text));
  }

  /** The text of a file that has already been asked for. */
  recall(path: string): string | undefined {
    this.#note?.recall(path);
    const file = this.#files.get(path);
    const text = file && this.#textOf(path, file);
    return text && 'value' in text ? text.value.text : undefined;
  }

  /** Undefined for what is not a file of the project. */
  #open(path: string, limit: number): OpenFile | undefined {
    const known = this.#files.get(path);
    if (known && (known.limit === limit || fits(known, limit))) return known;
    const real = this.#regular.has(path) ? path : this.#realFileOf(path);
    if (real === undefined) return undefined;
    const file = { absolute: this.#absolute(real), limit };
    this.#files.set(path, file);
    return file;
  }

  #realFileOf(path: string): string | undefined {
    const resolved = leavesProject(path) ? undefined : this.#tree.resolve(path);
    return resolved?.type === 'file' && !pathProblem(path, resolved, () => wholeFile(path))
      ? resolved.real
      : undefined;
  }

  /** `join` would normalise the whole path again, which over thousands of files costs as much as reading them. */
  #absolute(real: string): string {
    return this.#prefix + (sep === '/' ? real : real.replaceAll('/', sep));
  }

  #bytesOf(file: OpenFile): Buffer | Failure {
    file.bytes ??= this.#store.read(file.absolute, file.limit);
    return file.bytes;
  }

  #textOf(path: string, file: OpenFile): Result<TextFile> {
    const bytes = this.#bytesOf(file);
    file.text ??= isFailure(bytes)
      ? { findings: [readProblem(path, bytes, file.limit)] }
      : decode(path, bytes);
    return file.text;
  }

  /** Equal in two runs only if reading the path gives the same in both. */
  #version(path: string, limit: number): string {
    const file = this.#open(path, limit);
    if (!file) return leavesProject(path) ? '' : JSON.stringify(this.#tree.resolve(path));
    file.fingerprint ??= this.#store.identify?.(file.absolute) ?? fingerprintOf(this.#bytesOf(file));
    return file.fingerprint;
  }
}

/** A file that was read under one limit serves another only if it is within both. */
function fits({ bytes }: OpenFile, limit: number): boolean {
  return Buffer.isBuffer(bytes) && bytes.length <= limit;
}

/** What forbids reading or writing at a path, if anything does. */
export function pathProblem(
  path: string,
  resolved: Resolved | undefined,
  at: () => Place,
): Finding | undefined {
  if (!resolved || leavesProject(resolved.real) || isGitInternal(resolved.real)) {
    const how = !resolved || resolved.real === path ? 'is' : 'leads by a symbolic link';
    const help =
      'normark reads and writes only beneath its configuration, and never in .git: move the file or the configuration.';
    return finding('path-outside', at(), `${path} ${how} outside the project`, help);
  }
  if (resolved.failure && resolved.failure.failure !== 'ENOENT')
    return readProblem(path, resolved.failure, 0);
  if (resolved.type === 'broken')
    return finding(
      'file-unreadable',
      at(),
      `a symbolic link at ${path} leads nowhere`,
      'correct or remove the link.',
    );
  return resolved.type === 'other'
    ? finding('file-unreadable', at(), `${path} is not a regular file`, 'remove it.')
    : undefined;
}

export function readProblem(path: string, failure: Failure, limit: number): Finding {
  if (failure.failure === 'EFBIG') {
    return finding(
      'limit-exceeded',
      wholeFile(path),
      `${path} is over ${limit / MEGABYTE} MB`,
      'split it, or leave it out with a `!` pattern.',
    );
  }
  return finding(
    'file-unreadable',
    wholeFile(path),
    `${path} cannot be read: ${describeFailure(failure)}`,
    failure === SUBMODULE
      ? 'run `git submodule update --init`, and leave out `--staged`.'
      : 'check its permissions.',
  );
}
