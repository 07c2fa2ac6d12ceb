import { resolve } from 'node:path';
import { compareModels, type RuleChange } from '../../checks/diff/diff.js';
import { compareLanes, type Lanes } from '../../checks/diff/lanes.js';
import { compile } from '../../compile/compile.js';
import type { Model } from '../../compile/model.js';
import type { Finding, Result } from '../../diagnostics/diagnostic.js';
import type { Document } from '../../markdown/document.js';
import { DEFAULT_RULES } from '../../work/rules/read.js';
import type { Rules } from '../../work/rules/rules.js';
import { workPreset } from '../init/work-preset.js';
import type { Project } from '../load.js';
import { nameOf } from '../named-file.js';
import { unreadableAt } from '../revision.js';
import { Desk } from '../work/desk.js';
import type { BacklogOptions } from '../work/options.js';
import { readInputs } from '../work/questions.js';
import { readWorkRules } from '../work/rules.js';
import { workRulesFolder } from '../work/rules-folder.js';

export interface Versions {
  readonly revision: string;
  readonly before: Project;
  readonly after: Project;
}

export interface WorkComparison {
  readonly findings: readonly Finding[];
  /** Of the work rules that are not among the documents. Absent if either side's rules could not be read. */
  readonly changes?: readonly RuleChange[];
  readonly lanes?: Lanes;
}

/** The work engine compiles its rules by itself, so they may lie where `docs` does not look. */
export async function compareWork(
  { revision, before, after }: Versions,
  backlog: BacklogOptions | undefined,
): Promise<WorkComparison> {
  const [old, fresh] = [await workRulesOf(before), await workRulesOf(after)];
  if ('findings' in fresh) return fresh;
  if ('findings' in old) return { findings: old.findings.map((fault) => unreadableAt(revision, fault)) };
  const changes = [
    ...compareModels({
      before: beyondDocuments(old.value.model, before),
      after: beyondDocuments(fresh.value.model, after),
    }),
    ...(await compareAdopted(fresh.value.model, before, after)),
  ];
  if (!backlog) return { findings: [], changes };

  const desk = new Desk(backlog);
  const { inputs, caveats } = await readInputs(desk, backlog);
  const findings = [...caveats, ...inputs.source.findings].map((one) => ({
    ...one,
    file: nameOf(resolve(desk.cwd, one.file), after.snapshot.root),
  }));
  const lanes = compareLanes({ ...inputs, rules: old.value, people: before.config.work }, inputs);
  return { findings, changes, lanes };
}

/** A project's first rules replace the built-in ones, so an edit that comes with them is more than an addition. */
async function compareAdopted(rules: Model, before: Project, after: Project): Promise<RuleChange[]> {
  const folder = workRulesFolder(after);
  if (folder === undefined || workRulesFolder(before) !== undefined) return [];
  const documents = new Map<string, Document>();
  for (const [file, text] of Object.entries(workPreset(folder)))
    documents.set(file, await after.reader.read({ file, text }, false));
  const { model } = compile(documents, { entries: [], locate: after.config.locate });
  return compareModels({ before: model, after: rules }).filter(
    ({ definition }) => model.definitions.has(definition) && !before.model.definitions.has(definition),
  );
}

async function workRulesOf(project: Project): Promise<Result<Rules>> {
  const folder = workRulesFolder(project);
  return folder === undefined ? { value: DEFAULT_RULES } : readWorkRules(folder, project);
}

function beyondDocuments(model: Model, { snapshot, sources }: Project): Model {
  const own = model === DEFAULT_RULES.model ? [] : [...model.definitions];
  const unseen = own.filter(([, { place }]) => !sources.has(snapshot.resolve(place.file).real));
  return { ...model, definitions: new Map(unseen) };
}
