import { compareModels, type RuleChange } from '../../checks/diff/diff.js';
import { isFatal } from '../../diagnostics/diagnostic.js';
import { loadRevision } from '../revision.js';
import type { Options } from './options.js';
import type { Report } from './report.js';
import { type Hooks, runInProject } from './run.js';

export interface Compared {
  /** Absent if either side could not be read, since an empty list would say that nothing has changed. */
  readonly changes?: readonly RuleChange[];
}

export function runDiff(revision: string, options: Options, hooks: Hooks = {}): Promise<Report & Compared> {
  return runInProject<Compared>(options, hooks, {}, async ({ project, isSound, report }) => {
    const earlier = await loadRevision(project, revision);
    const verdict = report([...project.findings.filter(isFatal), ...earlier.findings]);
    if (!isSound || !earlier.project || project.findings.some(isFatal)) return verdict;
    const changes = compareModels({ before: earlier.project.model, after: project.model });
    const fails = changes.some(({ breaking, alert }) => breaking || (options.strict && alert));
    return { ...verdict, ok: verdict.ok && !fails, changes };
  });
}
