import type { Value } from '../../data/source.js';
import type { Report } from './report.js';

export interface GenerateReport extends Report {
  readonly written: readonly string[];
  readonly removed: readonly string[];
}

export interface CheckReport extends Report {
  /** How much was checked. */
  readonly counts: Readonly<Record<'documents' | 'definitions' | 'outputs' | 'cases' | 'dataFiles', number>>;
}

export interface InspectReport extends Report {
  readonly definitions: Readonly<Record<string, Description>>;
}

/** What normark read from one declared block. */
export type Description = { readonly file: string; readonly line: number } & (
  | { readonly kind: 'list'; readonly keys: readonly string[] }
  | {
      readonly kind: 'table';
      readonly keys: readonly string[];
      readonly rows: readonly Readonly<Record<string, Value>>[];
    }
  | { readonly kind: 'data'; readonly value: Value }
  | {
      readonly kind: 'machine';
      readonly states: readonly string[];
      readonly initial: readonly string[];
      readonly terminal: readonly string[];
      readonly transitions: readonly {
        readonly from: string;
        readonly to: string;
        readonly event?: string;
        readonly guard?: string;
        readonly line: number;
      }[];
    }
  | {
      readonly kind: 'schema';
      readonly open: boolean;
      readonly fields: readonly {
        readonly name: string;
        readonly required: boolean;
        readonly type: string;
      }[];
    }
  | {
      readonly kind: 'classifier';
      readonly inputs: readonly string[];
      readonly rules: readonly {
        readonly when: Readonly<Record<string, readonly Value[]>>;
        readonly result: Value;
        readonly line: number;
      }[];
    }
);
