import type { Code } from '../diagnostics/catalogue.js';
import { type Finding, finding, type Place, type Result, wholeFile } from '../diagnostics/diagnostic.js';
import { nestedTooDeeply } from '../diagnostics/limits.js';
import { quote } from '../diagnostics/wording.js';

/** Carries a finding out of a deep recursion, as far as `guarded`. */
export class Unreadable extends Error {
  readonly findings: readonly Finding[];
  constructor(...findings: readonly Finding[]) {
    super(findings[0]?.message);
    this.findings = findings;
  }
}

export function guarded<Value>(file: string, work: () => Value): Result<Value> {
  try {
    return { value: work() };
  } catch (error) {
    if (error instanceof Unreadable) return { findings: error.findings };
    if (error instanceof RangeError) return { findings: [nestedTooDeeply(wholeFile(file))] };
    throw error;
  }
}

export function refuse(place: Place, message: string, help: string, code: Code = 'source-unreadable'): never {
  throw new Unreadable(finding(code, place, message, help));
}

export function computedFault(place: Place, written: string): Finding {
  const help = 'normark never runs code: write literals, or refer to constants that are made of them.';
  return finding('source-unreadable', place, `${quote(written)} is computed`, help);
}

export function refuseChanged(place: Place, name: string): never {
  const message = `${quote(name)} is changed here, so its value is computed`;
  return refuse(place, message, 'put every member in its literal.');
}
