import * as z from 'zod';
import { oneOrMany, text } from '../../data/settings.js';
import { quote } from '../../diagnostics/wording.js';
import type { Cell, TableBlock } from '../../markdown/document.js';
import { type ColumnType, memberReader, readColumnTypes, readScalar } from '../cells/column-types.js';
import {
  cellAt,
  findColumn,
  type Grid,
  type GridColumn,
  readWholeRows,
  refuseSameProperty,
} from '../cells/grid.js';
import { hasCode, isCode, phraseOf, splitNote } from '../cells/phrase.js';
import { isEmpty, isIntact } from '../cells/values.js';
import type { Scalar } from '../definition.js';
import { type Context, type Kind, optionAt, typesOption } from '../kind.js';
import { type NameSet, ownerOf } from '../model.js';
import { type Analysis, analyse, describeSample, domainOf, matches, OTHER } from './analysis.js';
import type { Input, Rule } from './definition.js';
import { type InputColumn, readInput } from './inputs.js';

const options = z.object({
  result: text.optional(),
  inputs: oneOrMany(text).optional(),
  columns: typesOption,
});
type Options = z.output<typeof options>;

const COMMENTARY = /^(?:|no|id|rule|row|notes?|comments?|description|rationale|why|explanation|examples?)$/;

export const classifier: Kind<Options, TableBlock> = {
  name: 'classifier',
  options,
  blocks: ['table'],
  compile(block, settings, context) {
    const grid = readWholeRows(block, context);
    const roles = grid && findRoles(grid, settings, context);
    if (!roles) return undefined;
    const types = readColumnTypes(grid, settings.columns, context);
    const columns = roles.inputs.map((column) => readInput(grid, column, types.get(column), context));
    const resultSet = types.get(roles.result)?.findSet();
    const readResult = resultReader(types.get(roles.result), resultSet, context);
    const rules = grid.rows.map(
      (row, index): Rule => ({
        when: columns.map(({ conditions }) => conditions[index]),
        result: readResult(cellAt(row, roles.result)),
        span: row,
      }),
    );
    if (context.hasFailed()) return undefined;

    const { inputs, analysis } = settleDomains(columns, rules);
    reportAnalysis(inputs, rules, analysis, context);
    const { name, place } = context;
    return {
      kind: 'classifier',
      name,
      place,
      inputs,
      resultHeader: roles.result.header,
      ...(resultSet && { resultsFrom: ownerOf(resultSet) }),
      rules,
      total: analysis !== undefined && !analysis.gap,
    };
  },
};

function findRoles(
  grid: Grid,
  settings: Options,
  context: Context,
): { inputs: GridColumn[]; result: GridColumn } | undefined {
  const named = (header: string, ...path: (string | number)[]) =>
    findColumn(grid, header, optionAt(context, ...path), context);
  const result = settings.result === undefined ? grid.columns.at(-1) : named(settings.result, 'result');
  const chosen = settings.inputs?.map((header, index) => named(header, 'inputs', index));
  if (!result || chosen?.includes(undefined)) return undefined;
  const inputs = grid.columns.filter((column) => column !== result && (chosen?.includes(column) ?? true));
  refuseSameProperty(inputs, context);

  const guessed = [...(chosen ? [] : inputs), ...(settings.result === undefined ? [result] : [])];
  const doubtful = guessed.filter(
    (column) =>
      COMMENTARY.test(column.words) ||
      (column.words === 'result' && column !== result && settings.result === undefined),
  );
  for (const column of doubtful) {
    const role = column === result ? 'the result' : 'an input';
    const help = 'name the result column with `result`, and the input columns with `inputs`.';
    context.report(
      'cell-unreadable',
      column.cell,
      `${quote(column.header)} would be ${role}, and does not look like it`,
      help,
    );
  }
  if (inputs.length === 0) {
    context.report(
      'column-missing',
      context.place,
      `${context.name} has no input column`,
      'add one before the result.',
    );
  }
  return inputs.length > 0 && doubtful.length === 0 ? { inputs, result } : undefined;
}

function resultReader(
  type: ColumnType | undefined,
  set: NameSet | undefined,
  context: Context,
): (cell: Cell) => Scalar {
  const useMembers = set && memberReader(set, context);
  return (cell) => {
    const { subject } = splitNote(phraseOf(cell));
    if (!isIntact(cell, context)) return '';
    if (
      isEmpty(cell) ||
      /^(?:(?:same )?as above|ditto)$/i.test(subject.mask) ||
      (hasCode(subject) && !isCode(subject))
    ) {
      context.report(
        'cell-unreadable',
        cell,
        'this row does not have exactly one result',
        'write one value, or name another column with `result`.',
      );
      return '';
    }
    const result = isCode(subject) ? subject : phraseOf(cell);
    useMembers?.([result], cell);
    return readScalar(result.text, type?.base ?? 'string', cell, context) ?? '';
  };
}

/**
 * An untyped input takes only the values in its column, unless a row exists for the other values: a dash below
 * `GET` and `HEAD` must mean the other methods, or the row would mean nothing.
 */
function settleDomains(
  columns: readonly InputColumn[],
  rules: readonly Rule[],
): { inputs: Input[]; analysis?: Analysis } {
  const closed = columns.map(({ conditions, isInferred, ...input }): Input => input);
  const base = analyse(closed, rules);
  if (!base || base.winners.size === rules.length) return { inputs: closed, analysis: base };
  const opening = (chosen: (index: number) => boolean): Input[] =>
    closed.map((input, index) => ({ ...input, open: input.open || chosen(index) }));
  const inputs = opening((index) => {
    const trial = columns[index]?.isInferred
      ? analyse(
          opening((other) => other === index),
          rules,
        )
      : undefined;
    return trial !== undefined && trial.winners.size > base.winners.size;
  });
  return { inputs, analysis: analyse(inputs, rules) };
}

function reportAnalysis(
  inputs: readonly Input[],
  rules: readonly Rule[],
  analysis: Analysis | undefined,
  context: Context,
): void {
  if (!analysis) {
    const message = `${context.name} has too many combinations to search for gaps and dead rows`;
    context.report('rule-unchecked', context.place, message, 'split it into smaller classifiers.');
    return;
  }
  if (analysis.gap) {
    const message = `no row of ${context.name} matches ${describeSample(inputs, analysis.gap)}`;
    context.report('rule-gap', context.place, message, 'add a row for it, or end with a row of dashes.');
  }
  for (const rule of rules.filter((one) => !analysis.winners.has(one))) {
    const sample = inputs.map((input, index) => rule.when[index]?.[0] ?? domainOf(input)[0] ?? OTHER);
    const winner = rules.find((earlier) => matches(earlier, sample));
    const message = `this row can never win: ${describeSample(inputs, sample)}, for one, matches line ${winner?.span.line} first`;
    context.report(
      'rule-shadowed',
      rule.span,
      message,
      'the first matching row wins: move this one up, or remove it.',
      winner && { related: [{ at: winner.span, message: 'this row matches first' }] },
    );
  }
}
