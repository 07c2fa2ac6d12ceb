import type { Cell } from '../../markdown/document.js';
import { type Phrase, spanOfPhrase } from '../cells/phrase.js';
import type { Column } from '../definition.js';
import type { Context } from '../kind.js';
import { camelCase } from '../names.js';
import { firstDefines, type Name } from '../occurrences.js';
import type { ClassifierDefinition } from './definition.js';

/** A value that no other definition lists belongs to its column. */
export function valueOfColumn(classifier: string, header: string, value: string): Name {
  return { definition: classifier, within: [camelCase(header)], member: value, category: 'value' };
}

export function resultOf({ name, resultsFrom, resultHeader }: ClassifierDefinition, result: string): Name {
  return resultsFrom
    ? { definition: resultsFrom, member: result }
    : valueOfColumn(name, resultHeader, result);
}

/** Returns a reader that notes the values in the cells of an untyped column. */
export function valueReader(
  { header }: Column,
  context: Context,
): (values: readonly Phrase[], cell: Cell) => void {
  const read: [readonly Phrase[], Cell][] = [];
  context.recordLazily(() =>
    firstDefines(
      read.flatMap(([values, cell]) =>
        values.map((value) => ({
          ...valueOfColumn(context.name, header, value.text),
          place: { file: context.place.file, ...spanOfPhrase(cell, value) },
        })),
      ),
    ),
  );
  return (values, cell) => read.push([values, cell]);
}
