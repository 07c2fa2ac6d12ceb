import { type Category, keyOfName, type Name } from '../../compile/occurrences.js';
import { type Finding, isFatal, type Result } from '../../diagnostics/diagnostic.js';
import type { Project } from '../load.js';
import { readJournal, removeJournal, storeBefore, writeAll, writeRest } from '../rename/journal.js';
import { planRename, type RenamePlan } from '../rename/plan.js';
import { findTarget } from '../rename/target.js';
import { findUnfinishedRename } from '../rename/unfinished.js';
import { loadWith } from '../rename/verify.js';
import { openWorkTree } from '../stores/checkout.js';
import type { Options } from './options.js';
import type { Report } from './report.js';
import { type Hooks, type Run, runInProject } from './run.js';

export interface RenameOptions extends Options {
  /** `NAME`, or `NAME.member`. */
  readonly target: string;
  readonly newName: string;
  readonly as?: Category;
  readonly dryRun?: boolean;
}

interface Outcome {
  /** Absent if nothing was renamed. */
  readonly plan?: RenamePlan;
  /** An interrupted rename of another name, which this run finished first. */
  readonly finished?: RenamePlan;
  /** Whether the project has outputs or regions, which are now stale. */
  readonly needsGenerate?: boolean;
}

export type RenameReport = Report & Outcome;

export async function runRename(options: RenameOptions, hooks: Hooks = {}): Promise<RenameReport> {
  const first = await runInProject<Outcome>(options, hooks, {}, (run) =>
    run.isSound && !options.dryRun && findUnfinishedRename(run.project.snapshot).length > 0
      ? finishInterrupted(run, options)
      : rename(run, options),
  );
  if (!first.ok || first.plan) return first;
  // What was interrupted is settled, and was another rename than this one.
  const second = await runInProject<Outcome>(options, hooks, {}, (run) => rename(run, options));
  return { ...second, finished: first.finished };
}

async function rename({ project, isSound, report }: Run, options: RenameOptions): Promise<RenameReport> {
  const { newName, dryRun } = options;
  if (!isSound || project.findings.some(isFatal)) return report(project.findings.filter(isFatal));
  const target = findTarget(project.model, options.target, options.as);
  if ('findings' in target) return report(target.findings);
  const planned = await planRename(project, target.value, newName, openWorkTree());
  if ('findings' in planned) return report(planned.findings);
  const verdict = report(planned.value.warnings);
  if (!verdict.ok) return verdict;
  const failures = dryRun
    ? []
    : await writeAll(project.snapshot.root, target.value, newName, planned.value.files);
  if (failures.length > 0) return report(failures);
  return { ...verdict, plan: planned.value, needsGenerate: hasOutputs(project) };
}

async function finishInterrupted({ project, report }: Run, options: RenameOptions): Promise<RenameReport> {
  const { snapshot } = project;
  const journal = readJournal(snapshot.root);
  if (!journal) {
    removeJournal(snapshot.root);
    return report([]);
  }
  const refuse = (findings: readonly Finding[]): Report =>
    report([...findUnfinishedRename(snapshot), ...findings]);
  const store = storeBefore(journal, snapshot.root);
  const original = await loadWith(project, store);
  if ('findings' in original) return refuse(original.findings);
  const planned = await planRename(original.value, journal.target, journal.newName, store);
  if ('findings' in planned) return refuse(planned.findings);
  const failures = await writeRest(snapshot.root, planned.value.files);
  if (failures.length > 0) return refuse(failures);
  const asked = findTarget(original.value.model, options.target, options.as);
  return isSame(asked, journal.target) && options.newName === journal.newName
    ? { ...report([]), plan: planned.value, needsGenerate: hasOutputs(project) }
    : { ...report([]), finished: planned.value };
}

function isSame(asked: Result<Name>, target: Name): boolean {
  return 'value' in asked && keyOfName(asked.value) === keyOfName(target);
}

function hasOutputs({ config, packs, sources }: Project): boolean {
  return (
    config.generatesCode ||
    packs.length > 0 ||
    [...sources.values()].some(({ document }) => document.regions.length > 0)
  );
}
