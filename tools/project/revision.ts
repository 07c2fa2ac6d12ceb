import { type Finding, finding, isFatal, wholeFile } from '../diagnostics/diagnostic.js';
import { cite, quote } from '../diagnostics/wording.js';
import { configIn, defaultConfig } from './find-config.js';
import { loadProject, type Project } from './load.js';
import { findMoved } from './moved.js';
import { Snapshot } from './snapshot.js';
import { openRevision } from './stores/git-revision.js';
import { MISSING, SUBMODULE } from './stores/store.js';

export interface Earlier {
  /** Absent unless every definition was read, since one that is missed would pass for an addition. */
  readonly project?: Project;
  readonly findings: readonly Finding[];
}

/** The project at a git revision, under the configuration that it had then. */
export async function loadRevision(current: Project, revision: string): Promise<Earlier> {
  const commit = openRevision(current.snapshot.root, revision);
  const snapshot = new Snapshot(commit.store, current.snapshot.root);
  const own = configIn(snapshot);
  const moved = own ? undefined : await findMoved(current, commit);
  const { config, findings } = own ?? defaultConfig();
  const project = moved ?? (config && (await loadProject({ snapshot, config, reader: current.reader })));
  // A folder that the commit lacks is a project with no rules yet.
  const isNew = !moved && snapshot.list('.') === MISSING;
  const faults = [
    ...findings,
    ...(isNew ? [] : (project?.findings ?? [])),
    ...findSubmodules(current, snapshot),
  ].filter((one) => isFatal(one) && one.code !== 'documents-missing');
  if (faults.length > 0) return { findings: faults.map((fault) => unreadableAt(revision, fault)) };
  return { project, findings: own || moved ? [] : [unconfigured(revision)] };
}

function findSubmodules({ model }: Project, snapshot: Snapshot): Finding[] {
  return [...model.definitions.values()]
    .filter(({ place }) => snapshot.resolve(place.file).failure === SUBMODULE)
    .map(({ name, place }) =>
      finding(
        'file-unreadable',
        place,
        `${name} is in a submodule, whose files the commit does not hold`,
        '',
      ),
    );
}

/** It has no place of its own, because the line that it names is not the one on disk. */
export function unreadableAt(revision: string, fault: Finding): Finding {
  const message = `at ${quote(revision)}, ${cite(fault)} has ${fault.code}: ${fault.message}`;
  const help = 'nothing was compared: choose a revision whose rules can be read.';
  return finding('revision-unreadable', wholeFile(''), message, help);
}

function unconfigured(revision: string): Finding {
  const message = `at ${quote(revision)}, this folder has no configuration, so it was read with the defaults`;
  const help =
    'that is right if normark is new here. If it was configured elsewhere, its old rules were not seen.';
  return finding('revision-unconfigured', wholeFile(''), message, help);
}
