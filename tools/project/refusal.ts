import type { Finding, Outcome } from '../diagnostics/diagnostic.js';

/** Ends a run whose input is unusable, so that no later step has anything to read. */
export class Refusal extends Error {
  readonly findings: readonly Finding[];
  constructor(findings: readonly Finding[]) {
    super(findings[0]?.message);
    this.findings = findings;
  }
}

export function valueOrRefusal<Value>(outcome: Outcome<Value>): Value {
  if ('problem' in outcome) throw new Refusal([outcome.problem]);
  return outcome.value;
}
