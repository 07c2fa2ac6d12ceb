import { Option } from 'commander';
import { ENGINES } from '../../engines/registry.js';
import type { InitReport } from '../../project/runs/init.js';
import { type CommonFlags, formatOption, type Register } from '../command.js';
import { pathFrom } from '../reporters/paths.js';
import { countTables, describeTable } from '../views/tables.js';

type Flags = Pick<CommonFlags, 'format'> & { readonly preset?: string };

const MOST_TABLES = 8;
const PRESETS = ENGINES.filter(({ loadPreset }) => loadPreset).map(({ name }) => name);

export const init: Register = (program, { cwd, hooks, finish }) => {
  program
    .command('init')
    .description('set a project up, with an example or declarations for its tables; overwrite nothing')
    .addOption(new Option('--preset <name>', "copy an engine's rules, for you to edit").choices(PRESETS))
    .addOption(formatOption())
    .action(async ({ format, preset }: Flags) => {
      const { runInit } = await import('../../project/runs/init.js');
      const report = await runInit(
        cwd,
        ENGINES.find(({ name }) => name === preset),
        hooks,
      );
      const { written, kept, tables, advice } = report;
      const fields = { written, kept, tables, advice };
      finish({ report, fields, lines: describe(report, cwd), summary: summarise(report) }, format);
    });
};

function describe({ ok, root, written, kept, tables, advice }: InitReport, cwd: string): string[] {
  const shown = (path: string): string => pathFrom(cwd, root, path);
  const files = [
    ...written.map((path) => `wrote ${shown(path)}`),
    ...kept.map((path) => `kept ${shown(path)}`),
  ];
  if (!ok) return files;
  const rest = tables.length - MOST_TABLES;
  const paragraphs = [
    files,
    tables.length > 0 ? [`Found ${countTables(tables)}. Declare those that hold rules:`] : [],
    ...tables.slice(0, MOST_TABLES).map((table) => describeTable({ ...table, file: shown(table.file) })),
    rest > 0 ? [`… and ${rest} more, which \`normark scan FILE\` shows.`] : [],
    ['To find where your documents and your code differ already, run `normark discover`.'],
    ...advice.map(({ purpose, file, lines, isNewScript }) => [
      isNewScript
        ? `To ${purpose}, save this as ${shown(file)} and make it executable:`
        : `To ${purpose}, add to ${shown(file)}:`,
      ...lines.map((line) => `  ${line}`),
    ]),
  ];
  return paragraphs
    .filter((lines) => lines.length > 0)
    .flatMap((lines, index) => (index > 0 ? ['', ...lines] : lines));
}

function summarise({ ok, tables }: InitReport): string {
  if (!ok) return 'The project is not set up';
  return `Next, ${tables.length > 0 ? 'paste a declaration, and ' : ''}run \`normark generate\` and \`normark check\``;
}
