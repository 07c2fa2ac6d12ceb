import { isBeneath } from '../../compile/project-path.js';
import type { Finding } from '../../diagnostics/diagnostic.js';
import type { Project } from '../../project/load.js';
import type { Engine } from '../engine.js';
import type { Rules } from './core/rules/rules.js';
import type { DiffOptions } from './io/options.js';
import { workRulesFolder } from './io/rules-folder.js';

export const workEngine: Engine = {
  name: 'work',
  loadCommands: () => import('./cli/commands.js'),
  loadExamples: async () => (await import('./examples.js')).WORK_EXAMPLES,
  loadPreset: async (project) => (await import('./io/preset.js')).presetFor(project),
  findNames: async (project) =>
    workRulesFolder(project) ? (await import('./io/names.js')).findWorkNames(project) : undefined,
  async open(project) {
    const folder = workRulesFolder(project);
    const rules = folder ? await (await import('./io/rules.js')).readWorkRules(folder, project) : undefined;
    return {
      findings:
        rules && 'findings' in rules ? rules.findings : await findingsInDefaults(project, rules?.value),
      runCase: async (written, locate) =>
        (await import('./cases/run-case.js')).runCase(written, locate, rules),
    };
  },
  async compare(versions, options: DiffOptions) {
    const { before, after } = versions;
    const isAlike =
      workRulesFolder(before) === workRulesFolder(after) &&
      JSON.stringify(before.config.work) === JSON.stringify(after.config.work);
    if (options.issues === undefined && isAlike && ![before, after].some(hasRulesApart)) return undefined;
    const { lanes, ...comparison } = await (await import('./io/diff.js')).compareWork(versions, options);
    return { ...comparison, effect: lanes && (await import('./cli/lane-changes.js')).describeLanes(lanes) };
  },
};

async function findingsInDefaults(
  { config }: Pick<Project, 'config'>,
  rules: Rules | undefined,
): Promise<Finding[]> {
  return config.work.defaults ? (await import('./io/check-defaults.js')).checkDefaults(config, rules) : [];
}

/** Rules among the documents are compared with them. */
function hasRulesApart(project: Project): boolean {
  const folder = workRulesFolder(project);
  return folder !== undefined && ![...project.sources.keys()].some((path) => isBeneath(path, folder));
}
