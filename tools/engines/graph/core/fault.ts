import type { GraphGuard } from '../../../../generated/spec/graph-structure.js';
import type { Locate } from '../../../data/read.js';
import type { Part, Path } from '../../../data/source.js';
import type { Code } from '../../../diagnostics/catalogue.js';
import { type Finding, finding, severityOf } from '../../../diagnostics/diagnostic.js';

/** A finding that knows its path in a value, but not yet its line. */
export interface Fault {
  readonly code: Code;
  readonly path: Path;
  readonly message: string;
  readonly help: string;
  readonly part?: Part;
  /** The guard that the fault has reached, if it is one. */
  readonly guard?: GraphGuard;
}

/** Checks yield their faults one by one, so that a hopeless file costs no more than its first faults. */
export type Faults = Iterable<Fault>;

export const MOST_ERRORS = 100;

export function fault(code: Code, path: Path, message: string, help: string): Fault {
  return { code, path, message, help };
}

export function isError({ code }: { readonly code: Code }): boolean {
  return severityOf(code, {}) === 'error';
}

export function findingsOf(faults: Faults, locate: Locate): Finding[] {
  const findings: Finding[] = [];
  let errors = 0;
  for (const one of faults) {
    const next = finding(one.code, locate(one.path, one.part), one.message, one.help);
    errors += Number(isError(one));
    if (errors > MOST_ERRORS) return [...findings, tooManyErrors(next)];
    findings.push(next);
  }
  return findings;
}

/** Stands in place of the first error that is not shown. */
export function tooManyErrors(next: Finding): Finding {
  return finding('limit-exceeded', next, `stopped after ${MOST_ERRORS} errors`, 'mend those, and run again.');
}
