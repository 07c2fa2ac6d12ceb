import type { Place, Span } from '../diagnostics/diagnostic.js';

// What definitions of every kind are made of.

export interface DefinitionBase {
  readonly name: string;
  /** Where the block starts. */
  readonly place: Place;
}

export interface Member {
  readonly name: string;
  /** The name alone. */
  readonly span: Span;
}

export interface Column {
  readonly header: string;
  readonly property: string;
  /** The definition that its values are members of. */
  readonly valuesFrom?: string;
}

export type Scalar = string | number | boolean;
