import { projectPath } from '../../compile/project-path.js';
import { CATALOGUE } from '../../diagnostics/catalogue.js';
import { configSchema } from '../../project/config.js';
import type { Project } from '../../project/load.js';
import { documentNamed } from '../cursor.js';
import { type Choice, definitionChoices, keyChoices, valueChoices } from './choices.js';
import { entryChoices } from './declaration.js';
import { settingChoices } from './settings.js';
import { type Slot, within } from './slot.js';

/** `project` is absent if the configuration has never been readable. */
export function configurationChoices(slot: Slot, project: Project | undefined): Choice[] {
  const [section, step, key] = slot.path;
  if (section === 'severity' && step === undefined && slot.mayBeKey)
    return keyChoices(Object.keys(CATALOGUE));
  if (project && section === 'define' && step !== undefined) return defineChoices(within(slot, 2), project);
  if (project && section === 'validate' && key === 'schema')
    return definitionChoices(project.model, ['schema']);
  return settingChoices(configSchema, slot);
}

function defineChoices(slot: Slot, project: Project): Choice[] {
  const [option] = slot.path;
  if (option === 'doc')
    return valueChoices([...project.sources.values()].map(({ document }) => document.file));
  const [[doc], [heading], [nth = '1']] = [
    slot.textsAt(['doc']),
    slot.textsAt(['heading']),
    slot.textsAt(['nth']),
  ];
  const document = doc === undefined ? undefined : documentNamed(project, projectPath(doc));
  const blocks = document?.blocks.filter(({ type }) => type !== 'paragraph') ?? [];
  if (option === 'heading') return valueChoices(blocks.map((block) => block.heading));
  const block = blocks.filter((one) => one.heading === heading)[Number(nth) - 1];
  return entryChoices({ slot, model: project.model, document, block });
}
