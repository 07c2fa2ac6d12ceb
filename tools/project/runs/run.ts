import { resolve } from 'node:path';
import type { Finding } from '../../diagnostics/diagnostic.js';
import { type Answers, type Observation, observed } from '../cache/observations.js';
import { ProjectCache } from '../cache/project-cache.js';
import { documentReader } from '../document-reader.js';
import { findConfig } from '../find-config.js';
import { loadProject, type Project, type Workspace } from '../load.js';
import { realFolder } from '../real-folder.js';
import { Refusal } from '../refusal.js';
import { openStore } from '../stores/open.js';
import type { Store } from '../stores/store.js';
import type { CheckOptions } from './options.js';
import { type Report, reportOf } from './report.js';

/** What the command line or an editor adds to a run. */
export interface Hooks {
  /** Where the files come from, in place of the disk. */
  readonly store?: Store;
  /** Collects what the run reads, for the fast path. */
  readonly observations?: Observation[];
  readonly answers?: Answers;
  /** Says that the same observations would always give the same report. */
  readonly onRepeatable?: () => void;
  /** The memory of earlier runs, in place of the cache on disk. Keep one for each project, and give it to one run at a time. */
  readonly cache?: ProjectCache;
  readonly onProgress?: Workspace['onProgress'];
}

export interface Run {
  readonly project: Project;
  /** Whether the configuration was free of faults. */
  readonly isSound: boolean;
  /** Reports the faults of the configuration, and these. */
  report(findings: readonly Finding[]): Report;
}

/** Opens the project and hands it to `work`. If it cannot be opened, the report says why, beside `unopened`. */
export async function runInProject<Extra>(
  options: CheckOptions,
  hooks: Hooks,
  unopened: Extra,
  work: (run: Run) => Promise<Report & Extra>,
): Promise<Report & Extra> {
  const given = resolve(options.cwd ?? '.');
  try {
    const cwd = realFolder(given);
    const opened = hooks.store ?? (await openStore(cwd, options.staged === true));
    const store = hooks.observations ? observed(opened, hooks.observations, hooks.answers) : opened;
    const { snapshot, config, findings: faults } = findConfig(store, cwd, options.staged === true);
    const cache = config && (hooks.cache ?? cacheOnDisk(snapshot.root, options));
    if (cache) snapshot.remember(cache.steps, config.file);
    const judge = {
      memory: snapshot.memory,
      root: snapshot.root,
      severity: config?.severity,
      strict: options.strict,
      recall: (file: string) => snapshot.recall(file),
    };
    const report = (findings: readonly Finding[]): Report => reportOf([...faults, ...findings], judge);
    if (!config) return { ...report([]), ...unopened };

    const project = await loadProject({
      snapshot,
      config,
      reader: documentReader(cache),
      onProgress: hooks.onProgress,
    });
    const result = await work({ project, isSound: faults.length === 0, report });
    if (hooks.answers?.isOutdated) cache?.discard();
    if (cache?.close()) hooks.onRepeatable?.();
    return result;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { ...reportOf(error.findings, { root: given }), ...unopened };
  }
}

/** Git's index has its own names for contents, and so its own cache. */
function cacheOnDisk(root: string, { cache, staged = false }: CheckOptions): ProjectCache | undefined {
  return cache === false ? undefined : new ProjectCache(['project', root, staged]);
}
