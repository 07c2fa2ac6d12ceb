import { cellsUnder, type GridColumn, gridOf } from '../../compile/cells/grid.js';
import { drawingOf } from '../../compile/machine/diagram/drawing.js';
import { shownText } from '../../compile/machine/diagram/label.js';
import { bodyStartOf, readStatements } from '../../compile/machine/diagram/syntax.js';
import { ANY } from '../../compile/machine/vocabulary/states.js';
import type { CompiledModel } from '../../compile/model.js';
import { foldName } from '../../compile/names.js';
import { isList, type Value } from '../../data/source.js';
import type { Cell, DiagramBlock } from '../../markdown/document.js';
import { type DeclaredBlock, definitionNamed, membersOf } from '../definitions.js';
import type { Point } from '../editor-files.js';
import { type Choice, memberChoices, membersNamed, valueChoices } from './choices.js';
import { cellIndexOf } from './columns.js';

/** In a diagram or a list, what follows the colon of a move is its label. */
const AFTER_LABEL_MARK = /[>→].*:/;
const IN_TITLE = /^\s*state\s+"[^"]*$/;

/** The states, events or groups that fit at the cursor. `typed` is the line up to it. */
export function machineChoices(
  declared: DeclaredBlock,
  point: Point,
  typed: string,
  model: CompiledModel,
): Choice[] {
  const { declaration, block } = declared;
  const groups = followsWildcard(typed) ? groupsOf(declaration.name, model) : [];
  const states = [...groups, ...statesOf(declared, point, model)];
  const machine = definitionNamed(declaration.name, model);
  const others =
    machine?.kind === 'machine' ? machine.transitions.filter(({ span }) => span.line !== point.line) : [];
  const events = valueChoices(others.flatMap(({ event }) => event ?? []));
  if (block.type !== 'table') {
    if (AFTER_LABEL_MARK.test(typed)) return events;
    return block.type === 'diagram' && !IN_TITLE.test(typed) ? asIds(states, block) : states;
  }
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

/** Whether the cell, or this side of an arrow, opens with a word such as "any". */
function followsWildcard(typed: string): boolean {
  const phrase =
    typed
      .split(/[|,>→]|^\s*[-*+] /)
      .at(-1)
      ?.trimStart() ?? '';
  const word = ANY.exec(phrase)?.[0];
  return word !== undefined && /\s/.test(phrase.slice(word.trimEnd().length));
}

/** Those of its `groups` option, and of the Groups column of its states. */
function groupsOf(machine: string, model: CompiledModel): Choice[] {
  const groups = model.occurrences([machine]).filter(({ category }) => category === 'group');
  return valueChoices(groups.flatMap(({ role, member }) => (role === 'defines' && member) || []));
}

function namesSome(cells: readonly Cell[], choices: readonly Choice[]): boolean {
  const names = new Set(choices.map(({ value }) => foldName(String(value))));
  return cells.some(({ text }) => [text, ...text.split(/[\s,/]+/)].some((word) => names.has(foldName(word))));
}

/** Mermaid has no id with a space or a hyphen. Such a state goes by the id that has it as its title, if any does. */
function asIds(states: readonly Choice[], { source: { text } }: DiagramBlock): Choice[] {
  const { nodes } = drawingOf(readStatements(text, bodyStartOf(text) ?? 0), text, () => undefined);
  const ids = new Map(Array.from(nodes.values(), ({ id, title }) => [shownText(title?.text ?? ''), id.text]));
  return states.flatMap((state) => {
    const name = String(state.value);
    const id = ids.get(name);
    if (id !== undefined && id !== name) return { ...state, value: id, detail: name };
    return /[\s-]/.test(name) ? [] : state;
  });
}

function listOf(value: Value | undefined): string[] {
  return isList(value) ? value.map(String) : [];
}
