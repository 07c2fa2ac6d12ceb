import { type Category, keyOfName, type Name } from '../../compile/occurrences.js';
import { type Finding, finding, isFatal, type Result, wholeFile } from '../../diagnostics/diagnostic.js';
import type { Project } from '../load.js';
import {
  findWritten,
  JOURNAL_FILE,
  type Journal,
  readJournal,
  removeJournal,
  writeAll,
  writeRest,
} from '../rename/journal.js';
import { planRename, type RenamePlan } from '../rename/plan.js';
import { describeName, findTarget } from '../rename/target.js';
import { loadWith } from '../rename/verify.js';
import { disk } from '../stores/disk.js';
import { overlay } from '../stores/overlay.js';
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
  const once = (): Promise<RenameReport> =>
    runInProject<Outcome>(options, hooks, {}, async (run) => {
      if (!run.isSound) return run.report([]);
      const journal = readJournal(run.project.snapshot.root);
      return journal ? finishInterrupted(journal, run, options) : rename(run, options);
    });
  const first = await once();
  return first.finished ? { ...(await once()), finished: first.finished } : first;
}

async function rename({ project, report }: Run, options: RenameOptions): Promise<RenameReport> {
  const { newName, dryRun } = options;
  const { root } = project.snapshot;
  if (project.findings.some(isFatal)) return report(project.findings.filter(isFatal));
  const target = findTarget(project.model, options.target, options.as);
  if ('findings' in target) return report(target.findings);
  const planned = await planRename(project, target.value, newName, disk);
  if ('findings' in planned) return report(planned.findings);
  const verdict = report(planned.value.warnings);
  if (!verdict.ok) return verdict;
  if (!dryRun) {
    removeTornJournal(project);
    const failures = await writeAll(root, target.value, newName, planned.value.files);
    if (failures.length > 0) return report(failures);
  }
  return { ...verdict, plan: planned.value, needsGenerate: hasOutputs(project) };
}

function removeTornJournal({ snapshot }: Project): void {
  if (snapshot.resolve(JOURNAL_FILE).type === 'file') removeJournal(snapshot.root);
}

async function finishInterrupted(
  journal: Journal,
  { project, report }: Run,
  options: RenameOptions,
): Promise<RenameReport> {
  if (options.dryRun) return report([unfinished(journal, 'run it again, without `--dry-run`')]);
  const refuse = (findings: readonly Finding[]): Report =>
    report([unfinished(journal, 'settle the other findings and run it again'), ...findings]);
  const store = overlay(disk, findWritten(journal, project.snapshot.root));
  const original = await loadWith(project, store);
  if ('findings' in original) return refuse(original.findings);
  const planned = await planRename(original.value, journal.target, journal.newName, store);
  if ('findings' in planned) return refuse(planned.findings);
  const failures = await writeRest(project.snapshot.root, planned.value.files);
  if (failures.length > 0) return refuse(failures);
  const asked = findTarget(original.value.model, options.target, options.as);
  const outcome = isSame(asked, journal.target) && options.newName === journal.newName ? 'plan' : 'finished';
  return { ...report([]), [outcome]: planned.value, needsGenerate: hasOutputs(project) };
}

function isSame(asked: Result<Name>, target: Name): boolean {
  return 'value' in asked && keyOfName(asked.value) === keyOfName(target);
}

function unfinished({ target, newName }: Journal, remedy: string): Finding {
  const message = `the rename of ${describeName(target)} to ${newName} was interrupted`;
  const help = `${remedy}; or restore its files, and delete ${JOURNAL_FILE}.`;
  return finding('rename-unfinished', wholeFile(JOURNAL_FILE), message, help);
}

function hasOutputs({ config, packs, sources }: Project): boolean {
  return (
    config.generatesCode ||
    packs.length > 0 ||
    [...sources.values()].some(({ document }) => document.regions.length > 0)
  );
}
