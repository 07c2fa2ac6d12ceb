import { runCheck } from './project/runs/check.js';
import { runGenerate } from './project/runs/generate.js';
import { runInspect } from './project/runs/inspect.js';
import { CHECKS, type CheckOptions, type Options } from './project/runs/options.js';
import type { CheckReport, GenerateReport, InspectReport } from './project/runs/reports.js';

export type { Diagnostic } from './diagnostics/diagnostic.js';
export { graph, work } from './engines/registry.js';
export type { CheckOptions, CheckReport, GenerateReport, InspectReport, Options };

/** Writes modules, schemas, regions and packs. If the report is not `ok` for a fault in the input, nothing was written. */
export function generate(options: Options = {}): Promise<GenerateReport> {
  return runGenerate(options);
}

/** Runs every check, and changes nothing in the project. */
export async function check(options: CheckOptions = {}): Promise<CheckReport> {
  // A misspelt name would otherwise check nothing, and pass.
  if (options.only && (options.only.length === 0 || !options.only.every((name) => CHECKS.includes(name)))) {
    throw new TypeError(`\`only\` takes one or more of ${CHECKS.join(', ')}`);
  }
  return runCheck(options);
}

/** Describes every definition as it was read, or only the one named. */
export function inspect(options: Options & { readonly name?: string } = {}): Promise<InspectReport> {
  return runInspect(options, options.name);
}
