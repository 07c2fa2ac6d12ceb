import { CATALOGUE, type Code } from './catalogue.js';

/** A stretch of one line. Lines and columns count from 1, columns in UTF-16 code units. */
export interface Span {
  readonly line: number;
  readonly column: number;
  readonly length: number;
}

export interface Place extends Span {
  /** Relative to the configuration's folder, with forward slashes. */
  readonly file: string;
}

/** What a step found, before the project's `severity` setting is applied. */
export interface Finding extends Place {
  readonly code: Code;
  readonly message: string;
  readonly help: string;
  /** For a stale output: a unified diff from what is there to what should be. */
  readonly diff?: string;
}

export type Severity = 'error' | 'warning';
export type SeveritySettings = Readonly<Partial<Record<Code, Severity | 'off'>>>;

export interface Diagnostic extends Finding {
  readonly severity: Severity;
  /** The text of the line, when the finding points into one. */
  readonly source?: string;
}

/** A value, or the findings that say why there is none. */
export type Result<Value> = { readonly value: Value } | { readonly findings: readonly Finding[] };

export function finding(code: Code, place: Place, message: string, help: string): Finding {
  return {
    code,
    message,
    file: place.file,
    line: place.line,
    column: place.column,
    length: place.length,
    help,
  };
}

export function wholeFile(file: string): Place {
  return { file, line: 1, column: 1, length: 0 };
}

export function severityOf(code: Code, settings: SeveritySettings): Severity | 'off' {
  return settings[code] ?? (CATALOGUE[code].level === 'warning' ? 'warning' : 'error');
}

export function isFatal({ code }: Finding): boolean {
  return CATALOGUE[code].level === 'fatal' || CATALOGUE[code].level === 'usage';
}
