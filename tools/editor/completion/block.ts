import { cellsUnder, type Grid, type GridColumn, gridOf } from '../../compile/cells/grid.js';
import { axesInCorner } from '../../compile/classifier/axes.js';
import { factualColumns, guessResult } from '../../compile/classifier/roles.js';
import type { CompiledModel } from '../../compile/model.js';
import { isMapping, type Mapping, type Value } from '../../data/source.js';
import { type DeclaredBlock, definitionNamed } from '../definitions.js';
import type { Point } from '../editor-files.js';
import { type Choice, fieldTypeChoices, membersNamed, valueChoices } from './choices.js';
import { cellIndexOf, columnInRole, isHeaded, namesInCell } from './columns.js';
import { machineChoices } from './machine.js';
import { listedIn } from './typed-value.js';

/** The names that fit a cell of a table, or a line of a diagram or a list. `typed` is the line up to the cursor. */
export function blockChoices(
  declared: DeclaredBlock,
  point: Point,
  typed: string,
  model: CompiledModel,
): Choice[] {
  const { declaration, block } = declared;
  if (declaration.kind.name === 'machine') return machineChoices(declared, point, typed, model);
  if (block.type !== 'table') return [];
  const grid = gridOf(block);
  const column = grid.columns[cellIndexOf(typed, block)];
  if (!column || point.line === block.line) return [];
  if (declaration.kind.name === 'schema') return schemaChoices(declared, grid, column, point, model);
  if (declaration.kind.name === 'classifier') return classifierChoices(declared, grid, column, point, model);
  return membersOfType(
    typeOf(declared, (name) => isHeaded(column, name), column.index > 0),
    model,
  );
}

function schemaChoices(
  { declaration }: DeclaredBlock,
  grid: Grid,
  column: GridColumn,
  { line }: Point,
  model: CompiledModel,
): Choice[] {
  const hasRole = (role: 'type' | 'default'): boolean =>
    columnInRole(grid, role, declaration.options?.[role]) === column;
  if (hasRole('type')) return fieldTypeChoices(model);
  const schema = definitionNamed(declaration.name, model);
  const field = schema?.kind === 'schema' ? schema.fields.find(({ span }) => span.line === line) : undefined;
  return field && hasRole('default') ? listedIn(field.type) : [];
}

/** The members of its type or, without one, the values that the other rules have in the same place. */
function classifierChoices(
  declared: DeclaredBlock,
  grid: Grid,
  column: GridColumn,
  point: Point,
  model: CompiledModel,
): Choice[] {
  const { layout, result } = declared.declaration.options ?? {};
  const isGrid = layout ? layout === 'grid' : result === undefined && axesInCorner(grid) !== undefined;
  const isInGrid = isGrid && column.index > 0;
  const isResult =
    isInGrid || (!isGrid && (result ? isHeaded(column, String(result)) : guessResult(grid) === column));
  if (!isResult && !factualColumns(grid).includes(column)) return [];
  const type = typeOf(
    declared,
    (name) => (isInGrid ? /^result$/i.test(name) : isHeaded(column, name)),
    !isResult,
  );
  const members = membersOfType(type, model);
  if (members.length > 0) return members;
  const cells = (isInGrid ? grid.columns.slice(1) : [column]).flatMap((one) =>
    cellsUnder(grid, one).filter(({ line }) => one !== column || line !== point.line),
  );
  return valueChoices(cells.flatMap(namesInCell));
}

/** What `columns` gives for a header. `isStarred` says whether `"*"` stands for it. */
function typeOf(
  { declaration }: DeclaredBlock,
  isMeant: (header: string) => boolean,
  isStarred: boolean,
): Value | undefined {
  const types: Mapping = isMapping(declaration.options?.columns) ? declaration.options.columns : {};
  return types[Object.keys(types).find(isMeant) ?? (isStarred ? '*' : '')];
}

function membersOfType(type: Value | undefined, model: CompiledModel): Choice[] {
  return typeof type === 'string' ? membersNamed(type.replace(/\[\]$/, '').trim(), model) : [];
}
