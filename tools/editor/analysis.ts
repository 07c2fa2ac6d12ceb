import { join } from 'node:path';
import type { Location } from 'vscode-languageserver';
import { leavesProject } from '../compile/project-path.js';
import type { Diagnostic, Place } from '../diagnostics/diagnostic.js';
import { ProjectCache } from '../project/cache/project-cache.js';
import { DEFAULT_CONFIG_FILE } from '../project/find-config.js';
import type { Project } from '../project/load.js';
import { checkProject } from '../project/runs/check.js';
import { type Hooks, runInProject } from '../project/runs/run.js';
import { overlay } from '../project/stores/overlay.js';
import type { Store } from '../project/stores/store.js';
import type { EditorFiles } from './editor-files.js';

/** One run of `check` over a project, as the editor has it. */
export interface Analysis {
  readonly root: string;
  readonly diagnostics: readonly Diagnostic[];
  /** Absent if the configuration cannot be read. */
  readonly project?: Project;
  /** The same or, while that is absent, the last one that opened. */
  readonly latestProject?: Project;
  /** Set if normark failed through a fault of its own, and so has found nothing. */
  readonly failure?: string;
  /** What this run leaves for the next. It is in memory only. */
  readonly cache: ProjectCache;
  /** What the project was read from. */
  readonly store: Store;
  /** The files that were read. An edit of any other changes nothing. */
  readonly inputs: ReadonlySet<string>;
  /** A place with no file is put in the configuration. */
  locationOf(place: Place): Location;
}

export async function analyse(
  root: string,
  disk: Store,
  files: EditorFiles,
  previous: Analysis | undefined,
): Promise<Analysis> {
  const inputs = new Set<string>();
  const store = noting(overlay(disk, files.contents()), inputs);
  const cache = previous && previous.failure === undefined ? previous.cache : new ProjectCache();
  const { project, ...result } = await check(root, { store, cache });
  const latestProject = project ?? previous?.latestProject;
  return {
    root,
    cache,
    store,
    inputs,
    project,
    latestProject,
    ...result,
    locationOf: locator(root, latestProject, files),
  };
}

async function check(
  root: string,
  hooks: Hooks,
): Promise<Pick<Analysis, 'diagnostics' | 'project' | 'failure'>> {
  const options = { cwd: root };
  const unopened: Pick<Analysis, 'project'> = {};
  try {
    const { diagnostics, project } = await runInProject(options, hooks, unopened, async (run) => ({
      ...(await checkProject(run, options)),
      project: run.project,
    }));
    return { diagnostics, project };
  } catch (error) {
    return { diagnostics: [], failure: (error instanceof Error && error.stack) || String(error) };
  }
}

function noting(store: Store, inputs: Set<string>): Store {
  return {
    ...store,
    read(file, limit) {
      inputs.add(file);
      return store.read(file, limit);
    },
  };
}

function locator(root: string, project: Project | undefined, files: EditorFiles): Analysis['locationOf'] {
  return (place) => {
    const file = place.file || (project?.config.file ?? DEFAULT_CONFIG_FILE);
    const real = project?.snapshot.resolve(file).real ?? file;
    // Where a link leads out of the project, the fault is the link's.
    return files.locationOf(join(root, leavesProject(real) ? file : real), place);
  };
}
