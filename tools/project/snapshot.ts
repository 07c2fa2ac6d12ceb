import { join, posix, relative, sep } from 'node:path';
import { isGitInternal, leavesProject } from '../compile/project-path.js';
import { type Memory, NO_MEMORY } from '../data/memory.js';
import { type Finding, finding, type Place, type Result, wholeFile } from '../diagnostics/diagnostic.js';
import { DOCUMENT_BYTES, MEGABYTE, OUTPUT_BYTES } from '../diagnostics/limits.js';
import { compareText } from '../diagnostics/order.js';
import { fingerprintOf } from './cache/observations.js';
import { Recorder, type Steps } from './cache/steps.js';
import { describeFailure, type EntryType, type Failure, isFailure, type Store } from './stores/store.js';
import { decode, type TextFile } from './text-file.js';

export interface Resolved {
  /** `broken` is a symbolic link that leads nowhere. */
  readonly type: Exclude<EntryType, 'link'> | 'missing' | 'broken';
  /** The path with symbolic links resolved; it may lead out of the project. */
  readonly real: string;
  /** Why a folder on the way could not be listed. */
  readonly failure?: Failure;
}

/** A file that has been asked for. Each part is made when it is first wanted. */
interface OpenFile {
  readonly absolute: string;
  readonly limit: number;
  fingerprint?: string;
  bytes?: Buffer | Failure;
  text?: Result<TextFile>;
}

const MOST_LINK_HOPS = 40;

/**
 * One project's files, by paths relative to its root. Each is read once, so a run sees one version of it. Names
 * are looked up in listings, so they match in letter case on every system.
 */
export class Snapshot {
  readonly root: string;
  readonly #store: Store;
  readonly #prefix: string;
  readonly #listings = new Map<string, ReadonlyMap<string, EntryType> | Failure>();
  readonly #resolved = new Map<string, Resolved>();
  readonly #ignored = new Map<string, ReadonlySet<string>>();
  readonly #repositories = new Map<string, string | undefined>();
  readonly #files = new Map<string, OpenFile>();
  #memory = NO_MEMORY;
  #hasEarlierSteps = false;
  #note?: Readonly<
    Record<'resolve' | 'list' | 'link' | 'ignored' | 'read' | 'recall', (key: string) => void>
  >;
  #ignoreFailure?: Failure;

  constructor(store: Store, root: string) {
    this.#store = store;
    this.root = root;
    this.#prefix = join(root, sep);
  }

  get memory(): Memory {
    return this.#memory;
  }

  /** From now on `memory` reuses these steps, and each question that is put to the snapshot counts for them. */
  remember(steps: Steps): void {
    this.#hasEarlierSteps = steps.byName.size > 0;
    const recorder = new Recorder(steps);
    const read = recorder.topic('read', (key) => {
      const space = key.indexOf(' ');
      return this.#version(key.slice(space + 1), Number(key.slice(0, space)));
    });
    this.#note = {
      read,
      recall: recorder.topic('recall', (path) => {
        const file = this.#files.get(path);
        return file ? this.#version(path, file.limit) : '';
      }),
      resolve: recorder.topic('resolve', (path) => describe(path, this.#resolve(path))),
      list: recorder.topic('list', (real) => digestOfListing(this.#list(real))),
      link: recorder.topic('link', (path) => String(this.isLink(path))),
      ignored: recorder.topic(
        'ignored',
        (real) => `${this.isIgnored(real)}${this.#ignoreFailure?.failure ?? ''}`,
      ),
    };
    this.#memory = recorder.memory((document) => read(`${DOCUMENT_BYTES} ${document}`));
  }

  /** The entries of a folder, given by its real path, in the order of their names. */
  list(real: string): ReadonlyMap<string, EntryType> | Failure {
    this.#note?.list(real);
    return this.#list(real);
  }

  #list(real: string): ReadonlyMap<string, EntryType> | Failure {
    let listing = this.#listings.get(real);
    if (!listing) {
      const entries = this.#store.list(join(this.root, real));
      listing = isFailure(entries)
        ? entries
        : new Map(entries.toSorted(([left], [right]) => compareText(left, right)));
      this.#listings.set(real, listing);
    }
    return listing;
  }

  /** Takes a normalised path. */
  resolve(path: string): Resolved {
    this.#note?.resolve(path);
    return this.#resolve(path);
  }

  #resolve(path: string, hops = 0): Resolved {
    const known = this.#resolved.get(path);
    if (known) return known;
    if (/^(?:\.|\.\.(?:\/\.\.)*)$/.test(path)) return { type: 'folder', real: path };
    if (/^(?:\/|[a-z]:\/)/i.test(path)) return { type: 'missing', real: path };
    const [folder, name] = splitPath(path);
    const resolved = this.#resolveIn(this.#resolve(folder, hops), name, hops);
    this.#resolved.set(path, resolved);
    return resolved;
  }

  #resolveIn(parent: Resolved, name: string, hops: number): Resolved {
    const real = parent.real === '.' ? name : `${parent.real}/${name}`;
    if (parent.type !== 'folder')
      return { ...parent, type: parent.type === 'broken' ? 'broken' : 'missing', real };
    const listing = this.#list(parent.real);
    if (isFailure(listing)) return { type: 'missing', real, failure: listing };
    const type = listing.get(name) ?? 'missing';
    if (type !== 'link') return { type, real };
    const target = hops < MOST_LINK_HOPS ? this.#store.follow(join(this.root, real)) : undefined;
    if (typeof target !== 'string') return { type: 'broken', real };
    const resolved = this.#resolve(relative(this.root, target).replaceAll(sep, '/') || '.', hops + 1);
    return resolved.type === 'missing' && !leavesProject(resolved.real) ? { type: 'broken', real } : resolved;
  }

  isLink(path: string): boolean {
    this.#note?.link(path);
    const resolved = this.#resolve(path);
    if (resolved.real === path && resolved.type !== 'broken') return false;
    const listing = this.#list(this.#resolve(posix.dirname(path)).real);
    return !isFailure(listing) && listing.get(posix.basename(path)) === 'link';
  }

  /** Whether git ignores a file or folder, given by its real path. */
  isIgnored(real: string): boolean {
    this.#note?.ignored(real);
    const repository = this.#repositoryOf(splitPath(real)[0]);
    return repository === undefined || this.#ignoredIn(repository).has(real);
  }

  /** The top of the repository that a folder's entries belong to. Undefined if the folder is itself ignored. */
  #repositoryOf(folder: string): string | undefined {
    if (folder === '.' || folder === '' || folder === '/') return '.';
    if (!this.#repositories.has(folder)) {
      const outer = this.#repositoryOf(splitPath(folder)[0]);
      const listing =
        outer === undefined || this.#ignoredIn(outer).has(folder) ? undefined : this.#list(folder);
      this.#repositories.set(
        folder,
        listing && (!isFailure(listing) && listing.has('.git') ? folder : outer),
      );
    }
    return this.#repositories.get(folder);
  }

  /** Set if git failed when `isIgnored` asked it, which then took nothing for ignored. */
  get ignoreFailure(): Failure | undefined {
    return this.#ignoreFailure;
  }

  #ignoredIn(repository: string): ReadonlySet<string> {
    let paths = this.#ignored.get(repository);
    if (!paths) {
      const answer = this.#store.ignored(join(this.root, repository));
      if (isFailure(answer)) this.#ignoreFailure ??= answer;
      paths = new Set(isFailure(answer) ? [] : answer.map((path) => posix.join(repository, path)));
      this.#ignored.set(repository, paths);
    }
    return paths;
  }

  /** A run that remembers its steps reads few of the files, and so loads none ahead. */
  preload(paths: readonly string[]): void {
    if (this.#hasEarlierSteps) return;
    this.#store.preload?.(paths.map((path) => join(this.root, this.#resolve(path).real)));
  }

  /** Undefined if there is no such file. `at` is where the path was named, if not by a glob. */
  read(path: string, limit: number, at: () => Place = () => wholeFile(path)): Result<TextFile> | undefined {
    this.#note?.read(`${limit} ${path}`);
    const problem = pathProblem(path, leavesProject(path) ? undefined : this.#resolve(path), at);
    if (problem) return { findings: [problem] };
    const file = this.#open(path, limit);
    return file && this.#textOf(path, file);
  }

  /** A name for a file's content, which git has without reading it. Undefined if nothing is remembered. */
  fingerprint(path: string, limit: number): string | undefined {
    this.#note?.read(`${limit} ${path}`);
    return this.#note && this.#version(path, limit);
  }

  /** Whether a file is exactly this text. Most outputs are, and then need be neither decoded nor kept. */
  holds(path: string, text: string): boolean {
    this.#note?.read(`${OUTPUT_BYTES} ${path}`);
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
    const resolved = leavesProject(path) ? undefined : this.#resolve(path);
    if (resolved?.type !== 'file' || pathProblem(path, resolved, () => wholeFile(path))) return undefined;
    const file = { absolute: this.#absolute(resolved.real), limit };
    this.#files.set(path, file);
    return file;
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
    if (!file) return leavesProject(path) ? '' : describe(path, this.#resolve(path));
    file.fingerprint ??= this.#store.identify?.(file.absolute) ?? fingerprintOf(this.#bytesOf(file));
    return file.fingerprint;
  }
}

function splitPath(path: string): [folder: string, name: string] {
  const slash = path.lastIndexOf('/');
  if (slash === path.length - 1) return [posix.dirname(path), posix.basename(path)];
  return slash < 0 ? ['.', path] : [path.slice(0, slash), path.slice(slash + 1)];
}

/** A file that was read under one limit serves another only if it is within both. */
function fits({ bytes }: OpenFile, limit: number): boolean {
  return Buffer.isBuffer(bytes) && bytes.length <= limit;
}

function describe(path: string, { type, real, failure }: Resolved): string {
  return real === path && !failure ? type : JSON.stringify([type, real, failure]);
}

function digestOfListing(listing: ReadonlyMap<string, EntryType> | Failure): string {
  return fingerprintOf(isFailure(listing) ? listing : [...listing]);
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
    'check its permissions.',
  );
}
