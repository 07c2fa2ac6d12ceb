import { type Finding, finding, isFatal, wholeFile } from '../diagnostics/diagnostic.js';
import { cite, quote } from '../diagnostics/wording.js';
import { configIn, defaultConfig } from './find-config.js';
import { loadProject, type Project } from './load.js';
import { Snapshot } from './snapshot.js';
import { openRevision } from './stores/git-revision.js';
import { SUBMODULE } from './stores/store.js';

export interface Earlier {
  /** Absent unless every definition was read, since one that is missed would pass for an addition. */
  readonly project?: Project;
  readonly findings: readonly Finding[];
}

/** The project in the same folder at a git revision, under the configuration that it had then. */
export async function loadRevision(current: Project, revision: string): Promise<Earlier> {
  const { root } = current.snapshot;
  const snapshot = new Snapshot(openRevision(root, revision), root);
  const own = configIn(snapshot);
  const { config, findings } = own ?? defaultConfig();
  const project = config && (await loadProject({ snapshot, config, reader: current.reader }));
  const faults = [...findings, ...(project?.findings ?? []), ...findSubmodules(current, snapshot)].filter(
    (one) => isFatal(one) && one.code !== 'documents-missing',
  );
  if (faults.length > 0) return { findings: faults.map((fault) => unreadableAt(revision, fault)) };
  return { project, findings: own ? [] : [unconfigured(revision)] };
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
  const help = 'that is right if normark is new here. If the project has moved, its old rules were not seen.';
  return finding('revision-unconfigured', wholeFile(''), message, help);
}
