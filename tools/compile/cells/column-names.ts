import type { Part, Path } from '../../data/source.js';
import type { Column } from '../definition.js';
import type { Context } from '../kind.js';
import { camelCase } from '../names.js';
import type { Name, Occurrence } from '../occurrences.js';
import type { GridColumn } from './grid.js';
import { findWords, phraseOf, spanOfPhrase } from './phrase.js';

/** The options that may name columns: one header, a list of them, or a mapping from them. */
type HeaderOptions = Readonly<
  Record<string, string | readonly string[] | Readonly<Record<string, string>> | undefined>
>;

export function columnOf(definition: string, { header }: Column): Name {
  return { definition, member: header, category: 'column' };
}

/** The column that a text names by its header, in any letter case, or by its property. */
export function columnNamed<One extends Column>(columns: readonly One[], written: string): One | undefined {
  const property = camelCase(written).toLowerCase();
  return (
    columns.find(({ header }) => header === written.trim()) ??
    columns.find((column) => column.property.toLowerCase() === property)
  );
}

/** Notes the headers of a table or a classifier, and the options that name them. */
export function recordColumns(
  columns: readonly GridColumn[],
  options: HeaderOptions,
  context: Context,
): void {
  context.recordLazily(() => {
    const named = columns.filter(({ header }) => header !== '');
    // The corner of a grid holds the names of both its inputs.
    const headers = named.flatMap((column) =>
      findWords(phraseOf(column.cell), [column.header]).map(
        (word): Occurrence => ({
          ...columnOf(context.name, column),
          role: 'defines',
          place: { file: context.place.file, ...spanOfPhrase(column.cell, word) },
        }),
      ),
    );
    const uses = entriesOf(options).flatMap(([text, path, part]): Occurrence[] => {
      const column = columnNamed(named, text);
      return column
        ? [
            {
              ...columnOf(context.name, column),
              role: 'uses',
              place: context.locate(path, { of: part, text }),
            },
          ]
        : [];
    });
    return [...headers, ...uses];
  });
}

type Entry = [text: string, path: Path, part: Part];

function entriesOf(options: HeaderOptions): Entry[] {
  return Object.entries(options).flatMap(([option, given = []]): Entry[] => {
    if (typeof given === 'string') return [[given, [option], 'value']];
    return Array.isArray(given)
      ? given.map((text, index) => [text, [option, index], 'value'])
      : Object.keys(given).map((text) => [text, [option, text], 'key']);
  });
}
