import { cellsUnder, type Grid, type GridColumn, gridOf } from '../../compile/cells/grid.js';
import type { CompiledModel } from '../../compile/model.js';
import { camelCase, foldName } from '../../compile/names.js';
import { columnWithRole } from '../../compile/schema/columns.js';
import { isList, isMapping, type Mapping, type Value } from '../../data/source.js';
import type { TableBlock } from '../../markdown/document.js';
import { type DeclaredBlock, definitionNamed, membersOf } from '../definitions.js';
import type { Point } from '../editor-files.js';
import { type Choice, fieldTypeChoices, memberChoices, membersNamed, valueChoices } from './choices.js';
import { listedIn } from './typed-value.js';

/** The names that fit a cell of a table, or a line of a diagram or a list. `typed` is the line up to the cursor. */
export function blockChoices(
  declared: DeclaredBlock,
  point: Point,
  typed: string,
  model: CompiledModel,
): Choice[] {
  const { declaration, block } = declared;
  const isMachine = declaration.kind.name === 'machine';
  if (block.type !== 'table') return isMachine ? statesOf(declared, point, model) : [];
  const grid = gridOf(block);
  const column = grid.columns[cellIndexOf(typed, block)];
  if (isMachine) {
    const states = statesOf(declared, point, model);
    const isHeader = point.line === block.line;
    return isHeader || !column || holdsStates(column, grid, states) ? states : [];
  }
  if (!column || point.line === block.line) return [];
  return declaration.kind.name === 'schema'
    ? schemaChoices(declared, grid, column, point, model)
    : columnChoices(declared, column, model);
}

/** The cell is counted from the text, since the row may lack its last cells yet. */
function cellIndexOf(typed: string, block: TableBlock): number {
  const row = typed.slice(block.column - 1).replace(/^\s*\|/, '');
  return row.match(/(?<!\\)\|/g)?.length ?? 0;
}

function statesOf({ declaration }: DeclaredBlock, point: Point, model: CompiledModel): Choice[] {
  const named = listOf(declaration.options?.states);
  if (named.length > 0) return named.length === 1 ? membersNamed(named[0], model) : valueChoices(named);
  // With no `states`, the word that is being typed is a state too.
  const machine = definitionNamed(declaration.name, model);
  const typed = (machine ? membersOf(machine) : []).find(
    ({ place }) =>
      place.line === point.line &&
      place.column <= point.column &&
      point.column <= place.column + place.length,
  );
  return memberChoices(machine).filter(({ value }) => value !== typed?.name);
}

/** Events, guards and marks are no states. A table that names none yet may have them in any column. */
function holdsStates(column: GridColumn, grid: Grid, states: readonly Choice[]): boolean {
  const names = new Set(states.map(({ value }) => foldName(String(value))));
  const namesSome = (one: GridColumn): boolean =>
    cellsUnder(grid, one).some(({ text }) =>
      [text, ...text.split(/[\s,/]+/)].some((word) => names.has(foldName(word))),
    );
  const isBlank = cellsUnder(grid, column).filter(({ text }) => text !== '').length <= 1;
  return isBlank || namesSome(column) || !grid.columns.some(namesSome);
}

function schemaChoices(
  { declaration }: DeclaredBlock,
  grid: Grid,
  column: GridColumn,
  { line }: Point,
  model: CompiledModel,
): Choice[] {
  const hasRole = (role: 'type' | 'default'): boolean => {
    const header = declaration.options?.[role];
    return header === undefined ? columnWithRole(grid, role) === column : isHeaded(column, String(header));
  };
  if (hasRole('type')) return fieldTypeChoices(model);
  const schema = definitionNamed(declaration.name, model);
  const field = schema?.kind === 'schema' ? schema.fields.find(({ span }) => span.line === line) : undefined;
  return field && hasRole('default') ? listedIn(field.type) : [];
}

/** The members of the type that `columns` gives. */
function columnChoices({ declaration }: DeclaredBlock, column: GridColumn, model: CompiledModel): Choice[] {
  const types: Mapping = isMapping(declaration.options?.columns) ? declaration.options.columns : {};
  const header = Object.keys(types).find((name) => isHeaded(column, name));
  const type = types[header ?? (column.index > 0 ? '*' : '')];
  return typeof type === 'string' ? membersNamed(type.replace(/\[\]$/, '').trim(), model) : [];
}

function isHeaded({ header, property }: GridColumn, name: string): boolean {
  return header === name.trim() || property.toLowerCase() === camelCase(name).toLowerCase();
}

function listOf(value: Value | undefined): string[] {
  return isList(value) ? value.map(String) : [];
}
