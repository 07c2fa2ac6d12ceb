import { count } from '../../diagnostics/wording.js';
import type { GenerateReport } from '../../project/runs/reports.js';
import { type CommandOutput, type CommonFlags, type Register, withCommonFlags } from '../command.js';
import { pathFrom } from '../reporters/paths.js';

const MOST_PATHS = 30;

type Flags = CommonFlags & { readonly watch?: boolean };

export const generate: Register = (program, { cwd, hooks, finish }) => {
  const command = program
    .command('generate')
    .description('write modules, schemas, regions and packs')
    .option('--watch', 'keep running, and write again whenever an input changes');
  withCommonFlags(command).action(async ({ format, watch, ...flags }: Flags) => {
    const options = { cwd, ...flags };
    const reports = watch
      ? (await import('../../project/runs/watch.js')).watchProject(options)
      : [await (await import('../../project/runs/generate.js')).runGenerate(options, hooks)];
    for await (const report of reports) finish(describe(report, cwd), format);
  });
};

function describe(report: GenerateReport, cwd: string): CommandOutput {
  const { written, removed, root } = report;
  const lines = [
    ...removed.map((path) => `removed ${pathFrom(cwd, root, path)}`),
    ...written.map((path) => `wrote ${pathFrom(cwd, root, path)}`),
  ];
  const shown =
    lines.length > MOST_PATHS
      ? [...lines.slice(0, MOST_PATHS), `… and ${lines.length - MOST_PATHS} more`]
      : lines;
  return { report, fields: { written, removed }, lines: shown, summary: summarise(report) };
}

function summarise({ ok, written, removed }: GenerateReport): string {
  if (written.length + removed.length === 0) return ok ? 'Everything is up to date' : 'Nothing was written';
  return `Wrote ${count(written.length, 'file')}${removed.length > 0 ? ` and removed ${removed.length}` : ''}`;
}
