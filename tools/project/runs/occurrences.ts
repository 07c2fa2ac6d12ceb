import type { EngineCase } from '../../checks/cases/engine-case.js';
import { namesInLocators } from '../../compile/locator-names.js';
import { collectOccurrences, locateUse, type Occurrence } from '../../compile/occurrences.js';
import { namesInOptions } from '../../compile/option-names.js';
import { within } from '../../data/read.js';
import { ENGINES } from '../../engines/registry.js';
import type { Project } from '../load.js';
import { checkDataFiles, runCaseFiles } from './check-data.js';

/** Every name in the documents, the configuration, the case files and the files under `validate`. */
export async function findOccurrences(project: Project): Promise<Occurrence[]> {
  const { model, config } = project;
  const occurrences: Occurrence[] = [];
  const engines = new Map<string, EngineCase>();
  for (const engine of ENGINES) {
    const names = await engine.findNames?.(project);
    occurrences.push(...(names?.elsewhere ?? []));
    engines.set(engine.name, async (written, locate) => {
      for (const name of names?.inCase(written) ?? []) occurrences.push(locateUse(name, locate));
      return [];
    });
  }
  await runCaseFiles(project, { model, engines, occurrences });
  await checkDataFiles(project, occurrences);
  const documents = [...project.sources.values()].map(({ document }) => document);
  const defines = { entries: config.define, locate: within(config.locate, 'define') };
  return collectOccurrences([
    model.occurrences,
    () => occurrences,
    () => namesInOptions(model, documents),
    () => namesInLocators(defines, documents, model.occurrences()),
  ]);
}
