import type { GraphEvent } from '../../../../generated/spec/graph-events.schemas.js';
import type { BacklogOptions } from '../../work/io/options.js';
import type { SplitRequest } from '../core/propose.js';

/** A file's path, or the value that such a file would hold. */
export type GraphInput = string | object;

export interface GraphOptions {
  readonly graph: GraphInput;
  /** Where relative paths start. Default: the working directory. */
  readonly cwd?: string;
  /** Count warnings as failures. */
  readonly strict?: boolean;
}

export interface LogOptions extends GraphOptions {
  /** The path of a JSON Lines file, or the events. Default: none. */
  readonly events?: string | readonly object[];
}

export type ImportOptions = Pick<BacklogOptions, 'issues' | 'labels' | 'receipts' | 'cache'> &
  Omit<GraphOptions, 'graph'>;

export interface AdmitOptions extends LogOptions {
  readonly proposal: GraphInput;
  /** Rewrite the graph's file if the proposal is admitted. */
  readonly apply?: boolean;
  /** Judge a proposal that was made for another graph version against the current one. */
  readonly revalidate?: boolean;
}

export type ProposeOptions = LogOptions & SplitRequest;

export interface ActivateOptions extends LogOptions {
  readonly node: string | readonly string[];
}

/** With a `seq`, it is recorded only under that number, and sending it twice does no harm. */
export type NewEvent = Omit<GraphEvent, 'seq'> & { readonly seq?: number };

export interface RecordOptions extends GraphOptions {
  /** The path of the log, which is created if it does not exist. */
  readonly events: string;
  /** Of several, all are recorded or none. */
  readonly event: NewEvent | readonly NewEvent[];
}
