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

/** Another place that explains a finding, such as the first of two duplicates. */
export interface RelatedPlace extends Place {
  readonly message: string;
}

/** Text to put instead of what stands at a place. */
export interface SuggestedEdit extends Place {
  readonly text: string;
}

/** What a finding may add to its help. A span with no file lies in the finding's own. */
export interface Hints {
  readonly related?: readonly { readonly at: Span | Place; readonly message: string }[];
  readonly edits?: readonly { readonly at: Span | Place; readonly text: string }[];
}

/** What a step found, before the project's `severity` setting is applied. */
export interface Finding extends Place {
  readonly code: Code;
  readonly message: string;
  readonly help: string;
  /** For a stale output: a unified diff from what is there to what should be. */
  readonly diff?: string;
  readonly related?: readonly RelatedPlace[];
  /** Together they make the correction that `help` proposes. */
  readonly edits?: readonly SuggestedEdit[];
  /** It rests on a guess, so it is never more than a warning, whatever its code. */
  readonly isWarning?: boolean;
}

export type Severity = 'error' | 'warning';
export type SeveritySettings = Readonly<Partial<Record<Code, Severity | 'off'>>>;

export interface Diagnostic extends Omit<Finding, 'isWarning'> {
  readonly severity: Severity;
  /** The text of the line, when the finding points into one. */
  readonly source?: string;
}

/** A value, or the findings that say why there is none. */
export type Result<Value> = { readonly value: Value } | { readonly findings: readonly Finding[] };

export function finding(code: Code, place: Place, message: string, help: string, hints?: Hints): Finding {
  const { file, line, column, length } = place;
  const found = { code, message, file, line, column, length, help };
  return hints ? withHints(found, hints) : found;
}

function withHints(found: Finding, hints: Hints): Finding {
  const placeOf = (at: Span | Place): Place => {
    const { file, line, column, length } = { file: found.file, ...at };
    return { file, line, column, length };
  };
  const related = (hints.related ?? []).map(({ at, ...rest }) => ({ ...placeOf(at), ...rest }));
  const edits = (hints.edits ?? []).map(({ at, ...rest }) => ({ ...placeOf(at), ...rest }));
  return { ...found, ...(related.length > 0 && { related }), ...(edits.length > 0 && { edits }) };
}

/** The same finding for a reader in another folder, to whom each file has another path. */
export function withPaths(found: Finding, pathOf: (file: string) => string): Finding {
  const move = <Moved extends Place>(place: Moved): Moved => ({ ...place, file: pathOf(place.file) });
  const { related, edits } = found;
  return {
    ...move(found),
    ...(related && { related: related.map(move) }),
    ...(edits && { edits: edits.map(move) }),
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
