import * as z from 'zod';
import { oneOrMany, text } from '../../data/settings.js';
import { quote } from '../../diagnostics/wording.js';
import type { Cell, TableBlock } from '../../markdown/document.js';
import { recordColumns } from '../cells/column-names.js';
import { memberReader, readColumnTypes, readScalar } from '../cells/column-types.js';
import { gridOf, readWholeRows } from '../cells/grid.js';
import { areMarkResults } from '../cells/marks.js';
import { bareName, isCode, phraseOf, splitNote } from '../cells/phrase.js';
import { asEntry, hasProseHeader } from '../cells/prose.js';
import { withProse } from '../cells/rows.js';
import { isEmpty, isIntact, readItems, readNumber } from '../cells/values.js';
import type { Column, Scalar } from '../definition.js';
import { type Context, type Kind, typesOption } from '../kind.js';
import { type NameSet, ownerOf, valuesByName } from '../model.js';
import { type Analysis, analyse } from './analysis.js';
import type { Arrangement } from './arrangement.js';
import { arrangeGrid, axesInCorner } from './axes.js';
import { isOtherwise } from './conditions.js';
import { type Input, RESULT_NOTE, type Rule } from './definition.js';
import { reportAnalysis } from './findings.js';
import { type InputColumn, readInput } from './inputs.js';
import { accepts, domainOf } from './partition.js';
import { arrangeRows } from './roles.js';
import { valueReader } from './value-names.js';

const options = z.object({
  layout: z.enum(['rows', 'grid']).optional(),
  result: text.optional(),
  inputs: oneOrMany(text).optional(),
  columns: typesOption,
});
type Options = z.output<typeof options>;

export const classifier: Kind<Options, TableBlock> = {
  name: 'classifier',
  options,
  blocks: ['table'],
  compile(block, settings, context) {
    const arrangement = arrange(block, settings, context);
    if (!arrangement) return undefined;
    const { named, starred, hasLabels, result } = arrangement;
    recordColumns(
      named,
      { result: settings.result, inputs: settings.inputs, columns: settings.columns },
      context,
    );
    const types = readColumnTypes({ columns: named, rows: [] }, settings.columns, starred, context);
    const columns = arrangement.inputs.map((input) =>
      readInput(input, types.get(input.column), hasLabels, context),
    );
    if (!types.has(result)) reportUntypedMarks(arrangement, context);
    const resultSet = types.get(result)?.findSet();
    const isNumbers =
      hasLabels && arrangement.entries.every((entry) => readNumber(entry.result.text) !== undefined);
    const readResult = resultReader(
      types.get(result)?.base ?? (isNumbers ? 'number' : 'string'),
      resultSet,
      result,
      context,
    );
    const rules = arrangement.entries.map((entry): Rule => {
      const value = readResult(entry.result);
      const note = String(value) === entry.result.text ? undefined : splitNote(phraseOf(entry.result)).note;
      const remarks = { ...entry.remarks, ...(note && { [RESULT_NOTE]: note.text }) };
      return {
        when: columns.map(({ conditions }, index) => conditions[entry.picks[index] ?? 0]),
        result: value,
        ...(Object.keys(remarks).length > 0 && { remarks }),
        span: entry.span,
      };
    });
    refuseEarlyOtherwise(arrangement, columns, rules, context);
    if (context.hasFailed()) return undefined;

    const { inputs, analysis } = settleDomains(columns, rules);
    reportAnalysis(inputs, rules, analysis, context);
    const { name, place } = context;
    return {
      kind: 'classifier',
      name,
      place,
      inputs,
      resultHeader: result.header,
      ...(resultSet && { resultsFrom: ownerOf(resultSet) }),
      rules,
      total: analysis !== undefined && !analysis.gap,
    };
  },
};

function arrange(block: TableBlock, settings: Options, context: Context): Arrangement | undefined {
  const written = gridOf(block);
  const rows = written.rows.map((row) => withProse(row, written, { hasColumn: hasProseHeader }));
  const grid = readWholeRows({ ...block, rows }, context);
  if (!grid) return undefined;
  const layout = settings.layout ?? (settings.result === undefined && axesInCorner(grid) ? 'grid' : 'rows');
  if (layout === 'rows') return arrangeRows(grid, settings, context);
  if (settings.result === undefined) return arrangeGrid(grid, settings.inputs, context);
  const help = 'remove `result`: each cell of a grid is one.';
  context.report('declaration-invalid', context.locate(['result']), 'a grid has no result column', help);
  return undefined;
}

function reportUntypedMarks({ entries, result }: Arrangement, context: Context): void {
  if (!areMarkResults(entries.map((entry) => entry.result))) return;
  context.report(
    'column-untyped',
    result.cell,
    `the results of ${context.name} are read as text, so code would take a no for true`,
    `set \`columns: { ${asEntry(result.header)}: boolean }\`, or \`string\` to keep the text.`,
  );
}

/** A result is one value, with or without a note, or else the whole sentence. */
function resultReader(
  base: string,
  set: NameSet | undefined,
  column: Column,
  context: Context,
): (cell: Cell) => Scalar {
  const useMembers = set
    ? memberReader(set, context)
    : base === 'string'
      ? valueReader(column, context)
      : undefined;
  const known = valuesByName(set);
  return (cell) => {
    const { subject } = splitNote(phraseOf(cell));
    if (!isIntact(cell, context)) return '';
    const items = readItems({ ...cell, text: subject.text });
    const isChoice = items.length > 1 && items.every(isCode);
    if (isEmpty(cell) || isChoice || /^(?:(?:same )?as above|ditto|[〃"])$/i.test(subject.mask)) {
      context.report(
        'cell-unreadable',
        cell,
        'this row does not have exactly one result',
        'write one value, or name another column with `result`.',
      );
      return '';
    }
    const value = isCode(subject) && base !== 'boolean' ? subject : phraseOf(cell);
    const result = set ? bareName(value) : value;
    useMembers?.([result], cell);
    return known.get(result.text) ?? readScalar(result.text, base, cell, context) ?? '';
  };
}

/** "Otherwise" matches anything, so it would also take the values that a row below it names. */
function refuseEarlyOtherwise(
  { inputs, entries }: Arrangement,
  columns: readonly Input[],
  rules: readonly Rule[],
  context: Context,
): void {
  const domains = columns.map(domainOf);
  const meet = (one: Rule, other: Rule): boolean =>
    domains.every((domain, at) =>
      domain.some((value) => accepts(one.when[at], value) && accepts(other.when[at], value)),
    );
  for (const [at, { cells }] of inputs.entries()) {
    const index = rules.findIndex((rule, row) => {
      const cell = cells[entries[row]?.picks[at] ?? 0];
      return (
        cell &&
        !rule.when[at] &&
        isOtherwise(cell) &&
        rules.slice(row + 1).some((later) => later.when[at] && meet(rule, later))
      );
    });
    const cell = cells[entries[index]?.picks[at] ?? -1];
    if (!cell) continue;
    const message = `${quote(cell.text)} stands before a rule that names a value`;
    context.report(
      'cell-unreadable',
      cell,
      message,
      'move it to the end or, if it is a value, put it in a code span.',
    );
  }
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
