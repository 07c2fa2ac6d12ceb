import { type CommonFlags, formatOption, type Register } from '../command.js';
import { countTables, describeTable } from '../views/tables.js';

export const scan: Register = (program, { cwd, finish }) => {
  program
    .command('scan')
    .description("list a document's tables, with a declaration to paste for each")
    .argument('<files...>', 'Markdown files; no configuration is needed')
    .addOption(formatOption())
    .action(async (files: string[], { format }: Pick<CommonFlags, 'format'>) => {
      const { runScan } = await import('../../project/runs/scan.js');
      const report = await runScan(files, cwd);
      const { tables } = report;
      const lines = tables.flatMap((table, index) => [...(index > 0 ? [''] : []), ...describeTable(table)]);
      finish({ report, fields: { tables }, lines, summary: `Found ${countTables(tables)}` }, format);
    });
};
