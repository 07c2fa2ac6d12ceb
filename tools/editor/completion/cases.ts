import { CASE_KINDS } from '../../checks/cases/cases.js';
import { type CompiledModel, type Definition, ownerOf } from '../../compile/model.js';
import { camelCase } from '../../compile/names.js';
import { ENGINES } from '../../engines/registry.js';
import { definitionNamed } from '../definitions.js';
import { type Choice, definitionChoices, keyChoices, membersNamed, valueChoices } from './choices.js';
import { type Slot, within } from './slot.js';
import { valueChoicesOf } from './typed-value.js';

export function caseFileChoices(slot: Slot, model: CompiledModel): Choice[] {
  const [section, index] = slot.path;
  if (section === undefined) return keyChoices(['cases', 'defaults']);
  return section === 'cases' && index !== undefined ? caseChoices(within(slot, 2), model) : [];
}

function caseChoices(slot: Slot, model: CompiledModel): Choice[] {
  const keys = slot.keysAt([]);
  const kind = CASE_KINDS.find(({ name }) => keys.includes(name));
  const [field] = slot.path;
  if (field === undefined) {
    const engines = ENGINES.map(({ name }) => name);
    const kinds = engines.some((name) => keys.includes(name))
      ? []
      : [...CASE_KINDS.map(({ name }) => name), ...engines];
    return keyChoices(['name', ...(kind ? Object.keys(kind.fields.shape) : kinds), 'expect']);
  }
  if (!kind) return [];
  if (field === kind.name) return definitionChoices(model, [kind.name]);
  const subject = definitionNamed(slot.textsAt([kind.name])[0] ?? '', model);
  if (subject?.kind !== kind.name) return [];
  return field === 'expect' ? valueChoices(kind.expectations(subject)) : fieldChoices(slot, subject, model);
}

function fieldChoices(slot: Slot, subject: Definition, model: CompiledModel): Choice[] {
  const [field, key] = slot.path;
  if (subject.kind === 'machine' && field === 'path') return membersNamed(ownerOf(subject), model);
  if (subject.kind === 'machine' && field === 'events')
    return valueChoices(subject.transitions.flatMap(({ event }) => event ?? []));
  if (subject.kind === 'schema' && field === 'value')
    return valueChoicesOf(subject.name, within(slot, 1), model);
  if (subject.kind !== 'classifier' || field !== 'given') return [];
  if (key === undefined)
    return slot.mayBeKey ? keyChoices(subject.inputs.map(({ property }) => property)) : [];
  const input = subject.inputs.find(
    ({ property }) => property === key || property === camelCase(String(key)),
  );
  return valueChoices(input?.values ?? []);
}
