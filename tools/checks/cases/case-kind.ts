import type * as z from 'zod';
import type { Definition, Model, Part } from '../../compile/model.js';
import type { NameInData } from '../../compile/occurrences.js';
import type { Path } from '../../data/source.js';

/** How a case ended: `ok`, a diagnostic code or a result, with the reason in words. */
export interface Ending {
  readonly name: string;
  readonly reason?: string;
}

/** A case that could not be run at all. */
export interface Mistake {
  readonly path: Path;
  readonly message: string;
  readonly help: string;
}

/** One kind of fixture case, named by the kind of definition that it exercises. List a new one in `cases.ts`. */
export interface CaseKind<Fields = unknown, Subject extends Definition = Definition> {
  readonly name: Subject['kind'];
  readonly fields: z.ZodObject & z.ZodType<Fields>;
  /** Everything that such a case may expect. */
  expectations(subject: Subject): readonly string[];
  /** A case passes if any one of the endings is what it expects. */
  run(fields: Fields, subject: Subject, model: Model): readonly Ending[] | Mistake;
  /** The members that a case names, by their paths within it. */
  names(fields: Fields & { readonly expect: string }, subject: Subject, model: Model): readonly NameInData[];
  /** For `coverage`: what a case that has passed depends on. */
  exercised(fields: Fields, subject: Subject, model: Model): readonly Part[];
  /** For `coverage`: parts of which the case takes one, without saying which. */
  assumed?(fields: Fields, subject: Subject): readonly Part[];
}
