import { collectOccurrences, type Occurrence } from '../../compile/occurrences.js';
import type { Project } from '../load.js';
import { checkDataFiles, runCaseFiles, skippedEngines } from './check-data.js';

/** Every name in the documents, the configuration, the case files and the files under `validate`. */
export async function findOccurrences(project: Project): Promise<Occurrence[]> {
  const { model } = project;
  const occurrences: Occurrence[] = [];
  await runCaseFiles(project, { model, engines: skippedEngines(), occurrences });
  await checkDataFiles(project, occurrences);
  return collectOccurrences([model.occurrences, () => occurrences]);
}
