import { cellsUnder, type Grid, type GridColumn, gridOf } from '../../compile/cells/grid.js';
import type { CompiledModel } from '../../compile/model.js';
import { camelCase, foldName } from '../../compile/names.js';
import { columnWithRole } from '../../compile/schema/columns.js';
import { isList, isMapping, type Mapping, type Value } from '../../data/source.js';
import type { Cell, TableBlock } from '../../markdown/document.js';
import { type DeclaredBlock, definitionNamed, membersOf } from '../definitions.js';
import type { Point } from '../editor-files.js';
import { type Choice, fieldTypeChoices, memberChoices, membersNamed, valueChoices } from './choices.js';
import { listedIn } from './typed-value.js';

/** In a diagram or a list, what follows the colon of a move is its label. */
const AFTER_LABEL_MARK = /[>→].*:/;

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
  return declaration.kind.name === 'schema'
    ? schemaChoices(declared, grid, column, point, model)
    : columnChoices(declared, column, model);
}

/** The cell is counted from the text, since the row may lack its last cells yet. */
function cellIndexOf(typed: string, block: TableBlock): number {
  const row = typed.slice(block.column - 1).replace(/^\s*\|/, '');
  return row.match(/(?<!\\)\|/g)?.length ?? 0;
}

function machineChoices(
  declared: DeclaredBlock,
  point: Point,
  typed: string,
  model: CompiledModel,
): Choice[] {
  const { declaration, block } = declared;
  const states = statesOf(declared, point, model);
  const machine = definitionNamed(declaration.name, model);
  const others =
    machine?.kind === 'machine' ? machine.transitions.filter(({ span }) => span.line !== point.line) : [];
  const events = valueChoices(others.flatMap(({ event }) => event ?? []));
  if (block.type !== 'table') return AFTER_LABEL_MARK.test(typed) ? events : states;
  const grid = gridOf(block);
  const column = grid.columns[cellIndexOf(typed, block)];
  if (point.line === block.line || !column) return states;
  const holds = (one: GridColumn, choices: readonly Choice[]): boolean =>
    namesSome(cellsUnder(grid, one), choices);
  if (holds(column, states)) return states;
  if (holds(column, events)) return events;
  // Guards and marks are no states, but a column or a table that is still empty may come to hold some.
  const isBlank = cellsUnder(grid, column).every(({ text, line }) => text === '' || line === point.line);
  return isBlank || !grid.columns.some((one) => holds(one, states)) ? states : [];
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

function namesSome(cells: readonly Cell[], choices: readonly Choice[]): boolean {
  const names = new Set(choices.map(({ value }) => foldName(String(value))));
  return cells.some(({ text }) => [text, ...text.split(/[\s,/]+/)].some((word) => names.has(foldName(word))));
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
