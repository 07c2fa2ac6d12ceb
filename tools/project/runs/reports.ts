import type { ClassifierDescription } from '../../compile/classifier/description.js';
import type { MachineDescription } from '../../compile/machine/description.js';
import type { SchemaDescription } from '../../compile/schema/description.js';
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
      /** What the keys stand for, if their column is typed as a number. */
      readonly numbers?: readonly number[];
      readonly rows: readonly Readonly<Record<string, Value>>[];
    }
  | { readonly kind: 'data'; readonly value: Value }
  | ({ readonly kind: 'machine' } & MachineDescription)
  | ({ readonly kind: 'schema' } & SchemaDescription)
  | ({ readonly kind: 'classifier' } & ClassifierDescription)
);
