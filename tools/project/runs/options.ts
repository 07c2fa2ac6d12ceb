export interface Options {
  /** Where the search for the configuration starts. Default: the working directory. */
  readonly cwd?: string;
  /** Count warnings as failures. */
  readonly strict?: boolean;
  /** Reuse the work of earlier runs. Default: true. */
  readonly cache?: boolean;
}

export const CHECKS = ['drift', 'fixtures', 'links'] as const;

export interface CheckOptions extends Options {
  /** Which checks to run, beside compiling. Default: all. */
  readonly only?: readonly (typeof CHECKS)[number][];
  /** Read git's index instead of the files on disk. */
  readonly staged?: boolean;
}
