import { join, posix, relative, sep } from 'node:path';
import { leavesProject } from '../compile/project-path.js';
import { compareText } from '../diagnostics/order.js';
import { type EntryType, type Failure, isFailure, type TreeStore } from './stores/store.js';

export interface Resolved {
  /** `broken` is a symbolic link that leads nowhere. */
  readonly type: Exclude<EntryType, 'link'> | 'missing' | 'broken';
  /** The path with symbolic links resolved; it may lead out of the project. */
  readonly real: string;
  /** Why a folder on the way could not be listed. */
  readonly failure?: Failure;
}

type Listing = ReadonlyMap<string, EntryType> | Failure;

const MOST_LINK_HOPS = 40;

/**
 * The names in one project, by paths relative to its root. They are looked up in listings, so they match in letter
 * case on every system.
 */
export class Tree {
  readonly #root: string;
  readonly #store: TreeStore;
  readonly #listings = new Map<string, Listing>();
  readonly #sorted = new Map<string, Listing>();
  readonly #resolved = new Map<string, Resolved>();
  readonly #ignored = new Map<string, ReadonlySet<string>>();
  readonly #repositories = new Map<string, string | undefined>();
  #ignoreFailure?: Failure;

  constructor(store: TreeStore, root: string) {
    this.#store = store;
    this.#root = root;
  }

  /** The entries of a folder, given by its real path, in the order of their names. */
  list(real: string): Listing {
    let listing = this.#sorted.get(real);
    if (!listing) {
      const entries = this.#entriesOf(real);
      listing = isFailure(entries)
        ? entries
        : new Map([...entries].sort((left, right) => compareText(left[0], right[0])));
      this.#sorted.set(real, listing);
    }
    return listing;
  }

  /** In any order, which is all that looking up a name needs. */
  #entriesOf(real: string): Listing {
    let listing = this.#listings.get(real);
    if (!listing) {
      const entries = this.#store.list(join(this.#root, real));
      listing = isFailure(entries) ? entries : new Map(entries);
      this.#listings.set(real, listing);
    }
    return listing;
  }

  /** Takes a normalised path. */
  resolve(path: string, hops = 0): Resolved {
    const known = this.#resolved.get(path);
    if (known) return known;
    if (/^(?:\.|\.\.(?:\/\.\.)*)$/.test(path)) return { type: 'folder', real: path };
    if (/^(?:\/|[a-z]:\/)/i.test(path)) return { type: 'missing', real: path };
    const [folder, name] = splitPath(path);
    const resolved = this.#resolveIn(this.resolve(folder, hops), name, hops);
    this.#resolved.set(path, resolved);
    return resolved;
  }

  #resolveIn(parent: Resolved, name: string, hops: number): Resolved {
    const real = parent.real === '.' ? name : `${parent.real}/${name}`;
    if (parent.type !== 'folder')
      return { ...parent, type: parent.type === 'broken' ? 'broken' : 'missing', real };
    const listing = this.#entriesOf(parent.real);
    if (isFailure(listing)) return { type: 'missing', real, failure: listing };
    const type = listing.get(name) ?? 'missing';
    if (type !== 'link') return { type, real };
    const target = hops < MOST_LINK_HOPS ? this.#store.follow(join(this.#root, real)) : undefined;
    if (typeof target !== 'string') return { type: 'broken', real };
    const resolved = this.resolve(relative(this.#root, target).replaceAll(sep, '/') || '.', hops + 1);
    return resolved.type === 'missing' && !leavesProject(resolved.real) ? { type: 'broken', real } : resolved;
  }

  isLink(path: string): boolean {
    const resolved = this.resolve(path);
    if (resolved.real === path && resolved.type !== 'broken') return false;
    const listing = this.#entriesOf(this.resolve(posix.dirname(path)).real);
    return !isFailure(listing) && listing.get(posix.basename(path)) === 'link';
  }

  /** Whether git ignores a file or folder, given by its real path. */
  isIgnored(real: string): boolean {
    const repository = this.#repositoryOf(splitPath(real)[0]);
    return repository === undefined || this.#ignoredIn(repository).has(real);
  }

  /** The top of the repository that a folder's entries belong to. Undefined if the folder is itself ignored. */
  #repositoryOf(folder: string): string | undefined {
    if (folder === '.' || folder === '' || folder === '/') return '.';
    if (!this.#repositories.has(folder)) {
      const outer = this.#repositoryOf(splitPath(folder)[0]);
      const listing =
        outer === undefined || this.#ignoredIn(outer).has(folder) ? undefined : this.#entriesOf(folder);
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
      const answer = this.#store.ignored(join(this.#root, repository));
      if (isFailure(answer)) this.#ignoreFailure ??= answer;
      paths = new Set(isFailure(answer) ? [] : answer.map((path) => posix.join(repository, path)));
      this.#ignored.set(repository, paths);
    }
    return paths;
  }
}

function splitPath(path: string): [folder: string, name: string] {
  const slash = path.lastIndexOf('/');
  if (slash === path.length - 1) return [posix.dirname(path), posix.basename(path)];
  return slash < 0 ? ['.', path] : [path.slice(0, slash), path.slice(slash + 1)];
}
