import { describeChanges } from '../../checks/drift.js';
import { findMachineDrift } from '../../checks/machine-drift.js';
import { findUnregistered } from '../../checks/registration.js';
import type { Finding } from '../../diagnostics/diagnostic.js';
import { ENGINES } from '../../engines/registry.js';
import type { Project } from '../load.js';
import { type Plan, planOutputs } from '../plan.js';
import { checkCode } from './check-code.js';
import { checkDataFiles, runCaseFiles } from './check-data.js';
import { checkLinks } from './check-links.js';
import { CHECKS, type CheckOptions } from './options.js';
import type { CheckReport } from './reports.js';
import { type Hooks, type Run, runInProject } from './run.js';

const NOTHING = { findings: [], count: 0 };

export function runCheck(options: CheckOptions, hooks: Hooks = {}): Promise<CheckReport> {
  const unopened = { counts: { documents: 0, definitions: 0, outputs: 0, cases: 0, dataFiles: 0 } };
  return runInProject(options, hooks, unopened, (run) => checkProject(run, options));
}

export async function checkProject(
  { project, isSound, report }: Run,
  options: CheckOptions,
): Promise<CheckReport> {
  const only = options.only ?? CHECKS;
  const plan = await planOutputs(project, isSound);
  const opened = await Promise.all(
    ENGINES.map(async (engine) => ({ name: engine.name, ...(await engine.open(project)) })),
  );
  const engines = new Map(opened.map(({ name, runCase }) => [name, runCase]));
  const cases = only.includes('fixtures')
    ? await runCaseFiles(project, { model: project.model, engines })
    : NOTHING;
  const dataFiles = only.includes('fixtures') ? await checkDataFiles(project) : NOTHING;
  const findings = [
    ...project.findings,
    ...opened.flatMap((engine) => engine.findings),
    ...(only.includes('drift') ? await checkDrift(project, plan, options.staged === true) : []),
    ...cases.findings,
    ...dataFiles.findings,
    ...(only.includes('links') ? await checkLinks(project, plan.outputs) : []),
  ];
  const outputs = only.includes('drift') ? plan.outputs.length : 0;
  const counts = {
    documents: project.sources.size,
    definitions: project.model.definitions.size,
    outputs,
    cases: cases.count,
    dataFiles: dataFiles.count,
  };
  return { ...report(findings), counts };
}

async function checkDrift(project: Project, plan: Plan, isStaged: boolean): Promise<Finding[]> {
  const remedy = isStaged
    ? 'run `normark generate`, then `git add` its outputs together with their sources.'
    : 'run `normark generate`.';
  const documents = [...project.sources.values()].map(({ document }) => document);
  const mirrored = new Set(project.packs.flatMap(({ entries }) => entries.map(({ document }) => document)));
  return [
    ...plan.findings,
    ...describeChanges(plan.changes, remedy),
    ...(await checkCode(project, plan.outputs)),
    ...findMachineDrift(project.model),
    ...findUnregistered(documents, mirrored),
  ];
}
