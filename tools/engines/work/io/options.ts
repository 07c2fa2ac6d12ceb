import type { Report } from '../../../project/runs/report.js';

export interface RulesOptions {
  /** Where relative paths, and the search for a configuration, start. Default: the working directory. */
  readonly cwd?: string;
  /** Reuse the parses of a project's own rules. Default: true. */
  readonly cache?: boolean;
}

export interface BacklogOptions extends RulesOptions {
  /** The path of an export, or its records. */
  readonly issues: string | readonly object[];
  /** A text needs an offset. Default: the clock. */
  readonly now?: string | Date;
  /** The repository's labels: the path of an export, or their names. */
  readonly labels?: string | readonly string[];
  /** The folder of the receipts. Default: the one that all worktrees of the repository share. */
  readonly receipts?: string;
}

export type DiffOptions = Partial<BacklogOptions>;

export interface ItemOptions extends BacklogOptions {
  /** `12`, `#12`, `owner/repo#12` or a URL. */
  readonly id: string | number;
}

/** A report that has all of its fields if it is `ok`. */
export type Answer<Fields> = Report &
  (({ readonly ok: true } & Fields) | ({ readonly ok: false } & Partial<Fields>));
