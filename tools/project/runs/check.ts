import type { CaseContext } from '../../checks/cases/cases.js';
import type { EngineCase } from '../../checks/cases/engine-case.js';
import { describeChanges } from '../../checks/drift.js';
import { findMachineDrift } from '../../checks/machine-drift.js';
import { findUnregistered } from '../../checks/registration.js';
import type { Finding } from '../../diagnostics/diagnostic.js';
import { type Planned, plannedAmong } from '../../emit/output.js';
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
  const planned = plannedAmong(plan.outputs, 'output', project.memory);
  const { findings: engineFindings, engines } = await openEngines(project);
  const cases = only.includes('fixtures')
    ? await runCaseFiles(project, { model: project.model, engines }, 'cases')
    : NOTHING;
  const dataFiles = only.includes('fixtures') ? await checkDataFiles(project) : NOTHING;
  const findings = [
    ...project.findings,
    ...engineFindings,
    ...(only.includes('drift') ? await checkDrift(project, plan, planned, options.staged === true) : []),
    ...cases.findings,
    ...dataFiles.findings,
    ...(only.includes('links') ? await checkLinks(project, planned) : []),
  ];
  const outputs = only.includes('drift') ? plan.outputs.length : 0;
  const counts = {
    documents: project.sources.size,
    definitions: project.model.summaries.length,
    outputs,
    cases: cases.count,
    dataFiles: dataFiles.count,
  };
  return { ...report(findings), counts };
}

/** An engine is opened only if its findings, or one of its cases, are not remembered. */
async function openEngines(
  project: Project,
): Promise<{ findings: Finding[]; engines: CaseContext['engines'] }> {
  const { memory } = project;
  const findings: Finding[] = [];
  const engines = new Map<string, EngineCase>();
  for (const engine of ENGINES) {
    const open = memory.once(() => engine.open(project));
    findings.push(...(await memory.asyncStep(['engine', engine.name], async () => (await open()).findings)));
    engines.set(engine.name, async (...written) => (await open()).runCase(...written));
  }
  return { findings, engines };
}

async function checkDrift(
  project: Project,
  plan: Plan,
  planned: Planned,
  isStaged: boolean,
): Promise<Finding[]> {
  const remedy = isStaged
    ? 'run `normark generate`, then `git add` its outputs together with their sources.'
    : 'run `normark generate`.';
  const documents = [...project.sources.values()].map(({ document }) => document);
  const mirrored = new Set(project.packs.flatMap(({ entries }) => entries.map(({ document }) => document)));
  return [
    ...plan.findings,
    ...describeChanges(plan.changes, remedy),
    ...(await checkCode(project, planned)),
    ...findMachineDrift(project.model),
    ...findUnregistered(documents, mirrored),
  ];
}
