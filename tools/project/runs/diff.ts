import { join } from 'node:path';
import { acceptChanges } from '../../checks/diff/accept.js';
import { compareModels, type RuleChange } from '../../checks/diff/diff.js';
import { isFatal } from '../../diagnostics/diagnostic.js';
import type { DiffEffect, EngineComparison } from '../../engines/engine.js';
import { ENGINES } from '../../engines/registry.js';
import type { Project } from '../load.js';
import { nameOf } from '../named-file.js';
import { loadRevision } from '../revision.js';
import type { Options } from './options.js';
import type { Report } from './report.js';
import { type Hooks, runInProject } from './run.js';

export interface DiffOptions extends Options {
  /** The definitions whose breaks and alerts are listed, but do not fail the run. */
  readonly accept?: readonly string[];
}

export interface Compared {
  /** Absent if either side could not be read, since an empty list would say that nothing has changed. */
  readonly changes?: readonly RuleChange[];
  readonly effects?: readonly DiffEffect[];
}

export function runDiff(
  revision: string,
  options: DiffOptions,
  hooks: Hooks = {},
): Promise<Report & Compared> {
  return runInProject<Compared>(options, hooks, {}, async ({ project: after, isSound, report }) => {
    const { project: before, findings } = await loadRevision(after, revision);
    const faults = after.findings.filter(isFatal);
    if (!isSound || !before || faults.length > 0) return report([...faults, ...findings]);

    const engines: EngineComparison[] = [];
    for (const engine of ENGINES) {
      const comparison = await engine.compare?.({ revision, before, after }, options);
      if (comparison) engines.push(comparison);
    }
    const caveats = [...findings, ...engines.flatMap((engine) => engine.findings)];
    if (engines.some((engine) => !engine.changes)) return report(caveats);
    const found = [
      ...compareModels({ before: before.model, after: after.model }),
      ...engines.flatMap((engine) => engine.changes ?? []),
    ].map((change) => relocated(change, before, after));
    const { changes, findings: unused } = acceptChanges(found, options.accept ?? []);
    const verdict = report([...caveats, ...unused]);
    const fails = changes.some(
      ({ breaking, alert, accepted }) => !accepted && (breaking || (options.strict && alert)),
    );
    return {
      ...verdict,
      ok: verdict.ok && !fails,
      changes,
      effects: engines.flatMap(({ effect }) => effect ?? []),
    };
  });
}

/** What was removed stood in the old project, which may have had another folder. */
function relocated(change: RuleChange, before: Project, after: Project): RuleChange {
  if (change.type !== 'removed') return change;
  return { ...change, file: nameOf(join(before.snapshot.root, change.file), after.snapshot.root) };
}
