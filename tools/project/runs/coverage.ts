import { type Coverage, type Exercised, measureCoverage } from '../../checks/coverage/coverage.js';
import { type Finding, finding, isFatal, wholeFile } from '../../diagnostics/diagnostic.js';

import { runCaseFiles, skippedEngines } from './check-data.js';
import type { Options } from './options.js';
import type { Report } from './report.js';
import { type Hooks, runInProject } from './run.js';

export interface CoverageOptions extends Options {
  /** The lowest percentage that passes. */
  readonly min?: number;
}

interface Measured {
  /** Absent if a document or a case file could not be read, since any figure would then be a guess. */
  readonly coverage?: Coverage;
}

export function runCoverage(options: CoverageOptions, hooks: Hooks = {}): Promise<Report & Measured> {
  return runInProject<Measured>(options, hooks, {}, async ({ project, report }) => {
    const exercised: Exercised = { certain: new Set(), assumed: new Set() };
    // An engine's cases exercise no row, so they are not run.
    const engines = skippedEngines();
    const cases = await runCaseFiles(project, { model: project.model, engines, exercised });
    const faults = [...project.findings.filter(isFatal), ...cases.findings];
    if (faults.some(isFatal)) return report(faults);
    const { coverage, findings } = measureCoverage(project.model, exercised);
    return { ...report([...faults, ...findings, ...findShortfall(coverage, options.min ?? 0)]), coverage };
  });
}

function findShortfall({ exercised, total, percent }: Coverage, min: number): Finding[] {
  if (exercised * 100 >= min * total) return [];
  const message = `coverage is ${percent}%, below the ${min}% that \`--min\` asks for`;
  return [finding('coverage-low', wholeFile(''), message, 'add cases for the rows that no case exercises.')];
}
