import { cellAt } from '../cells/grid.js';
import type { Context } from '../kind.js';
import type { Model } from '../model.js';
import type { Occurrence } from '../occurrences.js';
import type { FieldRow, FieldTable } from './field-row.js';
import { schemaNamed } from './types.js';
import { wordsOutsideNotes } from './value-names.js';
import { namesInDefaults } from './visit.js';

/** Notes the values and the fields that each default names. */
export function recordDefaults(rows: readonly FieldRow[], table: FieldTable, context: Context): void {
  context.defer((model) => context.recordLazily(() => findInDefaults(rows, table, context, model)));
}

function findInDefaults(
  rows: readonly FieldRow[],
  { roles }: FieldTable,
  { name: definition, place: { file } }: Context,
  model: Model,
): Occurrence[] {
  const column = roles.default;
  if (!column) return [];
  const named = namesInDefaults(schemaNamed(definition, model)?.fields ?? [], { definition }, model);
  return rows.flatMap(({ row }) => {
    const names = named
      .filter(([, { span }]) => span.line === cellAt(row, column).line)
      .map(([name]) => name);
    const words = wordsOutsideNotes(
      cellAt(row, column),
      names.map(({ member = '' }) => member),
    );
    return words.flatMap(([word, written, range]): Occurrence[] => {
      const name = names.find(({ member }) => member === word);
      return name ? [{ ...name, role: 'uses', place: { file, ...written.at(range) } }] : [];
    });
  });
}
