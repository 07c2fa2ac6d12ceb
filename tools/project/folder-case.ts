import { existsSync, readdirSync, renameSync } from 'node:fs';
import { join, posix } from 'node:path';
import { isBeneath } from '../compile/project-path.js';
import { type Finding, finding, type Result, wholeFile } from '../diagnostics/diagnostic.js';
import type { Project } from './load.js';
import { carriesHeader } from './ownership.js';
import type { Plan } from './plan.js';
import type { Snapshot } from './snapshot.js';
import { describeFailure, failureOf, isFailure } from './stores/store.js';

/** An output's folder, and the spelling under which the disk already has it. */
interface Misspelt {
  readonly planned: string;
  readonly found: string;
}

/**
 * Where the disk ignores letter case, a file for `api/` lands in an existing `API/`, and is then never found under its
 * own name. Such folders of outputs are renamed. Returns whether any was, which makes the plan out of date.
 */
export function correctFolderCase(plan: Plan, project: Project): Result<boolean> {
  const { snapshot } = project;
  const created = plan.changes.filter(({ before }) => before === undefined);
  const folders = new Set(created.map(({ path }) => outermostMissing(posix.dirname(path), snapshot)));
  const misspelt = [...folders].flatMap((folder) => findSpelling(folder, snapshot) ?? []);
  const refusals = misspelt.flatMap((folder) => findRefusal(folder, plan, project) ?? []);
  const findings =
    refusals.length > 0 ? refusals : misspelt.flatMap((folder) => rename(folder, snapshot) ?? []);
  return findings.length > 0 ? { findings } : { value: misspelt.length > 0 };
}

function outermostMissing(folder: string, snapshot: Snapshot): string {
  const parent = posix.dirname(folder);
  return snapshot.resolve(parent).type === 'missing' ? outermostMissing(parent, snapshot) : folder;
}

function findSpelling(planned: string, snapshot: Snapshot): Misspelt | undefined {
  const { type, real } = snapshot.resolve(planned);
  if (type !== 'missing' || !existsSync(join(snapshot.root, real))) return undefined;
  const siblings = snapshot.list(posix.dirname(real));
  const wanted = posix.basename(planned).toLowerCase();
  const name = isFailure(siblings)
    ? undefined
    : [...siblings.keys()].find((one) => one.toLowerCase() === wanted);
  return name === undefined ? undefined : { planned, found: posix.join(posix.dirname(planned), name) };
}

function findRefusal(
  { planned, found }: Misspelt,
  plan: Plan,
  { ownership, snapshot }: Project,
): Finding | undefined {
  const message = `outputs belong in ${planned}, which on this disk is the same folder as ${found}`;
  if (plan.outputs.some(({ path }) => isBeneath(path, found)))
    return finding('output-conflict', wholeFile(found), message, 'spell the folders of their sources alike.');
  const holdsOutputs = plan.changes.some(
    ({ path }) =>
      (isBeneath(path, found) || isBeneath(path, planned)) &&
      carriesHeader(snapshot, found + path.slice(planned.length)),
  );
  const isInOutputFolder = ownership.folders.some(
    (folder) => planned === folder || isBeneath(planned, folder),
  );
  if (holdsOutputs && isInOutputFolder) return undefined;
  const help = 'rename that folder, or spell it the same way in the configuration.';
  return finding('output-foreign', wholeFile(found), message, help);
}

function rename({ planned, found }: Misspelt, snapshot: Snapshot): Finding | undefined {
  const parent = join(snapshot.root, snapshot.resolve(posix.dirname(planned)).real);
  const [from, to] = [join(parent, posix.basename(found)), join(parent, posix.basename(planned))];
  // Some disks take a change of case alone for no change.
  const between = `${to}.normark-${process.pid}`;
  const failed = (reason: string): Finding => {
    const message = `${found} could not be renamed to ${planned}: ${reason}`;
    return finding(
      'write-failed',
      wholeFile(found),
      message,
      'run `normark generate` again once that is settled.',
    );
  };
  try {
    renameSync(from, between);
    renameSync(between, to);
    return readdirSync(parent).includes(posix.basename(planned))
      ? undefined
      : failed('the disk does not keep letter case');
  } catch (error) {
    return failed(describeFailure(failureOf(error)));
  }
}
