import type { Finding, Result } from '../diagnostics/diagnostic.js';

/** Ends a run whose input is unusable, so that no later step has anything to read. */
export class Refusal extends Error {
  readonly findings: readonly Finding[];
  constructor(findings: readonly Finding[]) {
    super(findings[0]?.message);
    this.findings = findings;
  }
}

export function valueOrRefusal<Value>(outcome: Result<Value>): Value {
  if ('findings' in outcome) throw new Refusal(outcome.findings);
  return outcome.value;
}

export function unlessRefused<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
