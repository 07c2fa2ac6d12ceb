export type EntryType = 'file' | 'folder' | 'link' | 'other';

/** A system error code, `EFBIG` for a file over the limit, or a reason in words. */
export interface Failure {
  readonly failure: string;
}

/**
 * Where files come from: the disk, git's index or a commit. These four questions are all that a run
 * ever asks, which is what lets `cache/observations.ts` tell that nothing has changed. Paths are absolute.
 */
export interface Store {
  /** In any order. */
  list(folder: string): readonly (readonly [name: string, type: EntryType])[] | Failure;
  read(file: string, limit: number): Buffer | Failure;
  /** The absolute path that a symbolic link names. */
  follow(link: string): string | Failure;
  /** What git ignores beneath a folder, by paths from it. A wholly ignored folder may be listed in place of its files. */
  ignored(folder: string): readonly string[] | Failure;
  /** A name for a file's content, if the store has one without reading it. */
  identify?(file: string): string | undefined;
  /** A hint that these files are about to be read. */
  preload?(files: readonly string[]): void;
}

/** The part of a store that knows names, and no content. */
export type TreeStore = Pick<Store, 'list' | 'follow' | 'ignored'>;

export const MISSING: Failure = { failure: 'ENOENT' };

/** Nothing is known of a submodule's files, unless it is checked out and they are read from the disk. */
export const SUBMODULE: Failure = { failure: 'it is in a submodule' };

export function isFailure(answer: unknown): answer is Failure {
  return typeof answer === 'object' && answer !== null && 'failure' in answer;
}

export function failureOf(error: unknown): Failure {
  const { code } = error as NodeJS.ErrnoException;
  if (code === undefined) throw error;
  return { failure: code };
}

export function attempt<Answer>(ask: () => Answer): Answer | Failure {
  try {
    return ask();
  } catch (error) {
    return failureOf(error);
  }
}

const CAUSES: Readonly<Record<string, string>> = {
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'the file system is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'it is too large',
  ENOENT: 'it does not exist',
  EISDIR: 'it is a folder',
  ENOTDIR: 'a file stands where its folder belongs',
  EEXIST: 'a file stands where its folder belongs',
  ENAMETOOLONG: 'its name is too long',
};

export function describeFailure({ failure }: Failure): string {
  return CAUSES[failure] ?? failure;
}
