import { count } from '../../diagnostics/wording.js';
import { runScan, type ScannedTable } from '../../project/runs/scan.js';
import { type CommonFlags, formatOption, type Register } from '../command.js';

export const scan: Register = (program, { cwd, hooks, finish }) => {
  program
    .command('scan')
    .description("list a document's tables, with a declaration to paste for each")
    .argument('<files...>', 'Markdown files; no configuration is needed')
    .addOption(formatOption())
    .action(async (files: string[], { format }: Pick<CommonFlags, 'format'>) => {
      const report = await runScan(files, cwd, hooks);
      const { tables } = report;
      const lines = tables.flatMap((table, index) => [...(index > 0 ? [''] : []), ...describeTable(table)]);
      finish(
        { report, fields: { tables }, lines, summary: `Found ${count(tables.length, 'table')}` },
        format,
      );
    });
};

export function describeTable({
  file,
  line,
  heading,
  header,
  rows,
  declaration,
  define,
  obstacles,
}: ScannedTable): string[] {
  const title = [
    `${file}:${line}${heading === '' ? '' : ` under "${heading}"`}`,
    `  ${count(rows.length, 'row')}: ${header.join(' | ')}`,
  ];
  if (declaration === undefined) return [...title, '  already declared, ignored or generated'];
  const [first, ...more] = obstacles;
  const caveat =
    first === undefined
      ? []
      : [`  still to settle:  ${first}${more.length > 0 ? ` (and ${more.length} more)` : ''}`];
  return [...title, `  paste above it:   ${declaration}`, `  or under define:  - ${define}`, ...caveat];
}
