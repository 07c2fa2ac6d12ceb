import { applyPlan } from '../apply.js';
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
    const { written, removed, findings: failures } = await applyPlan(plan, project);
    return { ...(failures.length > 0 ? report([...findings, ...failures]) : verdict), written, removed };
  });
}
