import { resolve } from 'node:path';
import { compareModels, type RuleChange } from '../../../checks/diff/diff.js';
import { compile } from '../../../compile/compile.js';
import type { Model } from '../../../compile/model.js';
import type { Result } from '../../../diagnostics/diagnostic.js';
import type { Document } from '../../../markdown/document.js';
import type { Project } from '../../../project/load.js';
import { nameOf } from '../../../project/named-file.js';
import { unreadableAt } from '../../../project/revision.js';
import type { EngineComparison, Versions } from '../../engine.js';
import { compareLanes, type Lanes } from '../core/plan/compare-lanes.js';
import { builtInRules } from '../core/rules/built-in.js';
import type { Rules } from '../core/rules/rules.js';
import { compareSettings } from './diff-settings.js';
import type { DiffOptions } from './options.js';
import { workPreset } from './preset.js';
import { readInputs } from './questions.js';
import { WorkReader } from './reader.js';
import { readWorkRules } from './rules.js';
import { workRulesFolder } from './rules-folder.js';

interface WorkComparison extends Omit<EngineComparison, 'effect'> {
  readonly lanes?: Lanes;
}

/** The work engine compiles its rules by itself, so they may lie where `docs` does not look. */
export async function compareWork(
  { revision, before, after }: Versions,
  options: DiffOptions,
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
    ...compareSettings(before.config, after.config),
  ];
  if (options.issues === undefined) return { findings: [], changes };

  const backlog = { ...options, issues: options.issues };
  const reader = new WorkReader(backlog);
  const { inputs, caveats } = await readInputs(reader, backlog);
  const findings = [...caveats, ...inputs.source.findings].map((one) => ({
    ...one,
    file: nameOf(resolve(reader.cwd, one.file), after.snapshot.root),
  }));
  const lanes = compareLanes(
    { ...inputs, rules: old.value, people: before.config.work, defaults: before.config.work.defaults },
    inputs,
  );
  return { findings, changes, lanes };
}

/** A project's first rules replace the built-in ones, so an edit that comes with them is more than an addition. */
async function compareAdopted(rules: Model, before: Project, after: Project): Promise<RuleChange[]> {
  const folder = workRulesFolder(after);
  if (folder === undefined || workRulesFolder(before) !== undefined) return [];
  const documents = new Map<string, Document>();
  for (const [file, text] of Object.entries(workPreset(folder)))
    documents.set(file, await after.reader.read({ file, text }, 'outline'));
  const { model } = compile(documents, { entries: [], locate: after.config.locate });
  return compareModels({ before: model, after: rules }).filter(
    ({ definition }) => model.definitions.has(definition) && !before.model.definitions.has(definition),
  );
}

async function workRulesOf(project: Project): Promise<Result<Rules>> {
  const folder = workRulesFolder(project);
  return folder === undefined ? { value: builtInRules() } : readWorkRules(folder, project);
}

function beyondDocuments(model: Model, { snapshot, sources }: Project): Model {
  const own = model === builtInRules().model ? [] : [...model.definitions];
  const unseen = own.filter(([, { place }]) => !sources.has(snapshot.resolve(place.file).real));
  return { ...model, definitions: new Map(unseen) };
}
