import type { Finding } from '../diagnostics/diagnostic.js';

/** Ends a run that cannot even start: git is unusable, so no later step has anything to read. */
export class Refusal extends Error {
  readonly findings: readonly Finding[];
  constructor(findings: readonly Finding[]) {
    super(findings[0]?.message);
    this.findings = findings;
  }
}
