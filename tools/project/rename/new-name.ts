import { nameSchema } from '../../compile/declaration.js';
import { keyOfName } from '../../compile/occurrences.js';
import { type Finding, finding, wholeFile } from '../../diagnostics/diagnostic.js';
import { quote } from '../../diagnostics/wording.js';
import type { Project } from '../load.js';
import type { Renaming } from './renamings.js';
import { describeName, spellingOf } from './target.js';

/** Why a name cannot become that one, if it cannot. */
export function refuseNewName(renaming: Renaming, project: Project): Finding | undefined {
  const isDefinition = renaming.name.member === undefined;
  return (
    refuseForm(renaming, project) ??
    refuseTaken(renaming, project) ??
    (isDefinition ? refuseForDefinition(renaming.to, project) : undefined)
  );
}

function refusal(message: string, help: string, place = wholeFile('')): Finding {
  return finding('rename-refused', place, message, help);
}

function refuseForm({ name, to }: Renaming, { model }: Project): Finding | undefined {
  if (to === '' || to !== to.trim() || /[\p{Cc}\p{Zl}\p{Zp}]/u.test(to))
    return refusal(`${JSON.stringify(to)} is not a name`, 'write it on one line, with no space round it.');
  if (to === spellingOf(name)) return refusal(`${describeName(name)} has that name already`, 'give another.');
  const [owner = '', ...steps] = to.split('.');
  if (steps.length === 0 || !model.declared.has(owner)) return undefined;
  const help = `give the last part alone: ${quote(steps.at(-1) ?? '')}.`;
  return refusal(`${quote(to)} starts with the name of a definition`, help);
}

function refuseTaken({ name, to }: Renaming, { model }: Project): Finding | undefined {
  const wanted = name.member === undefined ? { definition: to } : { ...name, member: to };
  const key = keyOfName(wanted).normalize();
  const uses = model.occurrences().filter((one) => keyOfName(one).normalize() === key);
  const taken = uses.find(({ role }) => role === 'defines') ?? uses[0];
  const help = 'choose another name: a rename never merges two.';
  return taken && refusal(`${describeName(wanted)} exists already`, help, taken.place);
}

/** A region takes a definition before a pack or a file of the same name. */
function refuseForDefinition(name: string, { config, sources }: Project): Finding | undefined {
  const fault = nameSchema.safeParse(name).error?.issues[0];
  if (fault) return refusal(`${quote(name)} cannot name a definition`, fault.message);
  const help = 'choose another name.';
  if (Object.hasOwn(config.packs, name))
    return refusal(`${quote(name)} is the name of a pack`, help, config.locate(['packs', name], 'key'));
  const regions = [...sources.values()].flatMap(({ document }) => document.regions);
  const isShown = regions.some(({ value }) => value.region === name);
  return isShown ? refusal(`a region shows the file ${quote(name)}`, help) : undefined;
}
