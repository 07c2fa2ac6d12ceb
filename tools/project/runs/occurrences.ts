import { collectOccurrences, type Occurrence } from '../../compile/occurrences.js';
import { namesInOptions } from '../../compile/option-names.js';
import type { Project } from '../load.js';
import { checkDataFiles, runCaseFiles, skippedEngines } from './check-data.js';

/** Every name in the documents, the configuration, the case files and the files under `validate`. */
export async function findOccurrences(project: Project): Promise<Occurrence[]> {
  const { model } = project;
  const occurrences: Occurrence[] = [];
  await runCaseFiles(project, { model, engines: skippedEngines(), occurrences });
  await checkDataFiles(project, occurrences);
  const documents = [...project.sources.values()].map(({ document }) => document);
  return collectOccurrences([model.occurrences, () => occurrences, () => namesInOptions(model, documents)]);
}
