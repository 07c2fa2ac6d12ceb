import { type FSWatcher, watch } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import { type Finding, finding, wholeFile } from '../../diagnostics/diagnostic.js';
import { type Observation, stillHold } from '../cache/observations.js';
import { openWorkTree } from '../stores/checkout.js';
import { failureOf } from '../stores/store.js';
import { runGenerate } from './generate.js';
import type { Options } from './options.js';
import { reportOf } from './report.js';
import type { GenerateReport } from './reports.js';

/** An editor's save or a checkout is several steps, and the files between them mean nothing. */
const SETTLING_MILLISECONDS = 100;

/** Generates whenever something that the last run read has changed, and yields each report that has news. */
export async function* watchProject(options: Options): AsyncGenerator<GenerateReport> {
  let known: string | undefined;
  for (;;) {
    const observations: Observation[] = [];
    const report = await runGenerate(options, { observations });
    const findings = JSON.stringify(report.diagnostics);
    // The run after a write finds its own outputs in order, and so has nothing to say.
    if (findings !== known || report.written.length + report.removed.length > 0) yield report;
    // With no project there is nothing to watch. Later, the configuration may be away only for a moment.
    if (known === undefined && report.diagnostics.some(({ code }) => code === 'config-missing')) return;
    known = findings;
    const failure = await untilChanged(observations);
    if (!failure) continue;
    yield {
      ...reportOf([failure], { root: report.root }),
      written: [],
      removed: [],
    };
    return;
  }
}

/**
 * Folders are watched rather than files, since many editors save by renaming. Every file that a run reads is in a
 * folder that it has listed. The watchers are made anew after each event, in case a folder was replaced.
 */
async function untilChanged(observations: readonly Observation[]): Promise<Finding | undefined> {
  const folders = new Set(observations.filter(({ question }) => question === 'list').map(({ path }) => path));
  for (;;) {
    const watchers: FSWatcher[] = [];
    try {
      for (const folder of folders) watchers.push(...watchIfThere(folder));
      const event = new Promise((wake) => {
        for (const watcher of watchers) watcher.on('change', wake).on('error', wake);
      });
      if (!stillHold(observations, openWorkTree())) return undefined;
      await event;
    } catch (error) {
      const message = `the project's folders cannot be watched: ${(error as Error).message}`;
      return finding(
        'file-unreadable',
        wholeFile(''),
        message,
        "raise the system's limit, or narrow `docs`.",
      );
    } finally {
      for (const watcher of watchers) watcher.close();
    }
    await pause(SETTLING_MILLISECONDS);
  }
}

/** The watcher of its parent sees a folder come back, or become readable. */
function watchIfThere(folder: string): FSWatcher[] {
  try {
    return [watch(folder)];
  } catch (error) {
    if (['ENOENT', 'ENOTDIR', 'EACCES'].includes(failureOf(error).failure)) return [];
    throw error;
  }
}
