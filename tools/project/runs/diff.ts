import { join } from 'node:path';
import { compareModels, type RuleChange } from '../../checks/diff/diff.js';
import type { Lanes } from '../../checks/diff/lanes.js';
import { isBeneath } from '../../compile/project-path.js';
import { isFatal } from '../../diagnostics/diagnostic.js';
import type { Project } from '../load.js';
import { nameOf } from '../named-file.js';
import { loadRevision } from '../revision.js';
import type { BacklogOptions } from '../work/options.js';
import { workRulesFolder } from '../work/rules-folder.js';
import type { WorkComparison } from './diff-work.js';
import type { Options } from './options.js';
import type { Report } from './report.js';
import { type Hooks, runInProject } from './run.js';

export type DiffOptions = Options & Partial<BacklogOptions>;

export interface Compared {
  /** Absent if either side could not be read, since an empty list would say that nothing has changed. */
  readonly changes?: readonly RuleChange[];
  /** Only with `issues`. */
  readonly lanes?: Lanes;
}

const NO_WORK: WorkComparison = { findings: [], changes: [] };

export function runDiff(
  revision: string,
  options: DiffOptions,
  hooks: Hooks = {},
): Promise<Report & Compared> {
  return runInProject<Compared>(options, hooks, {}, async ({ project: after, isSound, report }) => {
    const { project: before, findings } = await loadRevision(after, revision);
    const faults = after.findings.filter(isFatal);
    if (!isSound || !before || faults.length > 0) return report([...faults, ...findings]);

    const { issues } = options;
    const backlog = issues === undefined ? undefined : { ...options, issues };
    const work =
      backlog || [before, after].some(hasRulesApart) || workRulesFolder(before) !== workRulesFolder(after)
        ? await (await import('./diff-work.js')).compareWork({ revision, before, after }, backlog)
        : NO_WORK;
    const verdict = report([...findings, ...work.findings]);
    if (!work.changes) return verdict;
    const changes = [...compareModels({ before: before.model, after: after.model }), ...work.changes].map(
      (change) => relocated(change, before, after),
    );
    const fails = changes.some(({ breaking, alert }) => breaking || (options.strict && alert));
    return { ...verdict, ok: verdict.ok && !fails, changes, lanes: work.lanes };
  });
}

/** What was removed stood in the old project, which may have had another folder. */
function relocated(change: RuleChange, before: Project, after: Project): RuleChange {
  if (change.type !== 'removed') return change;
  return { ...change, file: nameOf(join(before.snapshot.root, change.file), after.snapshot.root) };
}

function hasRulesApart(project: Project): boolean {
  const folder = workRulesFolder(project);
  return folder !== undefined && ![...project.sources.keys()].some((path) => isBeneath(path, folder));
}
