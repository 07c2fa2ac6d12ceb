import { cellAt, type Grid, type GridColumn, refuseSameProperty } from '../cells/grid.js';
import { hasProseHeader } from '../cells/prose.js';
import { isEmpty } from '../cells/values.js';
import type { Context } from '../kind.js';
import { camelCase } from '../names.js';
import { type Arrangement, remarksIn } from './arrangement.js';

/** The inputs down and across that a corner such as `Likelihood \ Impact` or `Impact → / Likelihood ↓` names. */
export function axesInCorner({ columns }: Grid): string[] | undefined {
  const corner = columns[0]?.header ?? '';
  const hasArrows = /[↓⬇]/.test(corner) && /[→➡]/.test(corner);
  const parts = corner.split(
    hasArrows ? /[\\/|,\n]|(?<=\p{L}\s*[↓⬇→➡]\ufe0f?)\s+(?=\p{L}+\s*[↓⬇→➡])/u : /\\+|＼/,
  );
  const names = parts.map((part) => part.replace(/[↓⬇→➡]\ufe0f?/g, '').trim());
  if (names.length !== 2 || names.some((name) => camelCase(name) === '')) return undefined;
  return /[→➡]/.test(parts[0] ?? '') ? names.toReversed() : names;
}

/** One input down and one across, with a result in each cell. An empty cell is a gap. */
export function arrangeGrid(
  grid: Grid,
  named: readonly string[] | undefined,
  context: Context,
): Arrangement | undefined {
  const [corner, ...others] = grid.columns;
  const across = others.filter((column) => !hasProseHeader(column));
  const [down, along, ...more] = named ?? axesInCorner(grid) ?? ['row', 'column'];
  if (down === undefined || along === undefined || more.length > 0) {
    const help = 'name the one that runs down, then the one that runs across.';
    context.report('declaration-invalid', context.locate(['inputs']), 'a grid has two inputs', help);
    return undefined;
  }
  const entries = grid.rows.flatMap((row, rowIndex) =>
    across
      .map((column, index) => ({
        picks: [rowIndex, index],
        result: cellAt(row, column),
        span: cellAt(row, column),
      }))
      .filter(({ result }) => !isEmpty(result))
      .map((entry, index) => ({
        ...entry,
        remarks: remarksIn(row, index === 0 ? others.filter(hasProseHeader) : []),
      })),
  );
  if (!corner || entries.length === 0) {
    context.report(
      'definition-empty',
      context.place,
      `the grid of ${context.name} has no result`,
      'fill in its cells.',
    );
    return undefined;
  }
  const axis = (header: string): GridColumn => ({
    ...corner,
    header,
    property: camelCase(header),
    words: header.toLowerCase(),
  });
  const inputs = [
    { column: axis(down), cells: grid.rows.map((row) => cellAt(row, corner)) },
    { column: axis(along), cells: across.map(({ cell }) => cell) },
  ];
  const [axes, result] = [inputs.map(({ column }) => column), axis('Result')];
  refuseSameProperty(axes, context);
  return { inputs, result, entries, named: [...axes, result], starred: [result], hasLabels: true };
}
