import { type Locate, locator } from '../data/read.js';
import type { Part, Path } from '../data/source.js';
import type { Document, Region } from '../markdown/document.js';
import { columnNamed, columnOf } from './cells/column-names.js';
import type { Column } from './definition.js';
import { type Definition, isNameSet, type Model, namesOf, ownerOf } from './model.js';
import type { Name, Occurrence } from './occurrences.js';

/** What regions and the `matches` of some declarations name. The compiler leaves those options to later steps. */
export function namesInOptions(
  model: Model,
  declarations: readonly string[],
  documents: readonly Document[],
): Occurrence[] {
  return [
    ...declarations.flatMap((name) => model.definitions.get(name) ?? []).flatMap(namesInMatches),
    ...documents.flatMap(({ regions }) => regions).flatMap((region) => namesInRegion(region, model)),
  ];
}

function use(name: Name, locate: Locate, path: Path, of: Part, text: string): Occurrence {
  return { ...name, role: 'uses', place: locate(path, { of, text }) };
}

function columnsOf(definition: Definition): readonly Column[] {
  if (definition.kind === 'classifier') return definition.inputs;
  return definition.kind === 'table' ? [definition.key, ...definition.columns] : [];
}

function namesInMatches(definition: Definition): Occurrence[] {
  if (!('matches' in definition) || !definition.matches) return [];
  const { ignore = [], values = {}, locate } = definition.matches;
  const [owner, members] = isNameSet(definition)
    ? [ownerOf(definition), namesOf(definition)]
    : [definition.name, definition.fields.map(({ name }) => name)];
  const ignored = ignore.flatMap((member, index) =>
    members.includes(member)
      ? use({ definition: owner, member }, locate, ['ignore', index], 'value', member)
      : [],
  );
  const compared = Object.keys(values).flatMap((text) => {
    const column = columnNamed(columnsOf(definition), text);
    return column ? use(columnOf(definition.name, column), locate, ['values', text], 'key', text) : [];
  });
  return [...ignored, ...compared];
}

function namesInRegion({ value, source }: Region, model: Model): Occurrence[] {
  const { region: definition } = value;
  if (typeof definition !== 'string' || !model.declared.has(definition)) return [];
  const locate = locator(source);
  const shown = model.definitions.get(definition);
  const columns = ['columns', 'sort'].flatMap((option) =>
    [value[option]].flat().flatMap((text, index) => {
      const column = shown && typeof text === 'string' && columnNamed(columnsOf(shown), text);
      return column ? use(columnOf(definition, column), locate, [option, index], 'value', text) : [];
    }),
  );
  return [use({ definition }, locate, ['region'], 'value', definition), ...columns];
}
