import { basename, dirname } from 'node:path';
import { CONFIG_FILES, configIn } from './find-config.js';
import { loadProject, type Project } from './load.js';
import { Snapshot } from './snapshot.js';
import { openWorkTree } from './stores/checkout.js';
import type { Commit } from './stores/git-revision.js';

/**
 * The project as a commit holds it in another folder. Of the projects that have gone since, it is the one that shares
 * the most names with this one.
 */
export async function findMoved(current: Project, { store, files }: Commit): Promise<Project | undefined> {
  const folders = files.filter((file) => CONFIG_FILES.includes(basename(file))).map((file) => dirname(file));
  const workTree = openWorkTree();
  let best: { project?: Project; shared: number } = { shared: 0 };
  for (const folder of new Set(folders)) {
    if (configIn(new Snapshot(workTree, folder))) continue;
    const snapshot = new Snapshot(store, folder);
    const config = configIn(snapshot)?.config;
    if (!config) continue;
    const project = await loadProject({ snapshot, config, reader: current.reader });
    const shared = [...project.model.declared.keys()].filter((name) => current.model.declared.has(name));
    if (shared.length > best.shared) best = { project, shared: shared.length };
  }
  return best.project;
}
