import type { EngineCase } from '../../checks/cases/engine-case.js';
import { namesInLocators } from '../../compile/locator-names.js';
import { type CompiledModel, machinesUsing } from '../../compile/model.js';
import { collectOccurrences, locateUse, type Occurrence } from '../../compile/occurrences.js';
import { namesInOptions } from '../../compile/option-names.js';
import { within } from '../../data/read.js';
import { ENGINES } from '../../engines/registry.js';
import type { Project } from '../load.js';
import { checkDataFiles, runCaseFiles } from './check-data.js';

/**
 * Every name in the documents, the configuration, the case files and the files under `validate`. For the names in one
 * `file`, only the definitions that bear on it are compiled. They all bear on the configuration.
 */
export async function findOccurrences(project: Project, file?: string): Promise<Occurrence[]> {
  const found = await search(project, file === project.config.file ? undefined : file);
  return file === undefined ? found : found.filter(({ place }) => place.file === file);
}

async function search(project: Project, onlyFile: string | undefined): Promise<Occurrence[]> {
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
  await runCaseFiles({ ...project, onlyFile }, { model, engines, occurrences });
  await checkDataFiles({ ...project, onlyFile }, occurrences);
  const documents = [...project.sources.values()]
    .map(({ document }) => document)
    .filter(({ file }) => onlyFile === undefined || file === onlyFile);
  const declarations = onlyFile === undefined ? [...model.declared.keys()] : namingIn(onlyFile, model);
  const defines = { entries: config.define, locate: within(config.locate, 'define') };
  return collectOccurrences([
    () => model.occurrences(declarations),
    () => occurrences,
    () => namesInOptions(model, declarations, documents),
    () => (onlyFile === undefined ? namesInLocators(defines, documents, model.occurrences()) : []),
  ]);
}

/**
 * The declarations that may note a name in a file. A machine notes some in the tables and lists that it takes its
 * states from. A broken definition may have no summary to say where it is.
 */
function namingIn(file: string, model: CompiledModel): string[] {
  const own = model.summaries.filter((summary) => summary.file === file).map(({ name }) => name);
  return [...new Set([...own, ...machinesUsing(own, model), ...model.broken])];
}
