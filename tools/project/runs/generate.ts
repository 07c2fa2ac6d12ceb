import { applyPlan } from '../apply.js';
import { correctFolderCase } from '../folder-case.js';
import { findLeftOut } from '../left-out.js';
import { planOutputs } from '../plan.js';
import type { Options } from './options.js';
import type { GenerateReport } from './reports.js';
import { type Hooks, runInProject } from './run.js';

export function runGenerate(options: Options, hooks: Hooks = {}): Promise<GenerateReport> {
  const nothing: Pick<GenerateReport, 'written' | 'removed'> = { written: [], removed: [] };
  return runInProject({ ...options, staged: false }, hooks, nothing, async ({ project, isSound, report }) => {
    const plan = await planOutputs(project, isSound);
    const findings = [...project.findings, ...plan.findings, ...findLeftOut(plan, project.snapshot)];
    const verdict = report(findings);
    if (!verdict.ok) return { ...verdict, ...nothing };
    const corrected = correctFolderCase(plan, project);
    if ('findings' in corrected) return { ...report([...findings, ...corrected.findings]), ...nothing };
    // What was read before the renaming no longer holds.
    if (corrected.value) return runGenerate(options, { onProgress: hooks.onProgress });
    const { written, removed, findings: failures } = await applyPlan(plan, project);
    return { ...(failures.length > 0 ? report([...findings, ...failures]) : verdict), written, removed };
  });
}
