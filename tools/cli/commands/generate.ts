import { count } from '../../diagnostics/wording.js';
import { runGenerate } from '../../project/runs/generate.js';
import type { GenerateReport } from '../../project/runs/reports.js';
import { type CommonFlags, type Register, withCommonFlags } from '../command.js';
import { pathFrom } from '../reporters/paths.js';

const MOST_PATHS = 30;

export const generate: Register = (program, { cwd, hooks, finish }) => {
  const command = program.command('generate').description('write modules, schemas, regions and packs');
  withCommonFlags(command).action(async ({ format, ...flags }: CommonFlags) => {
    const report = await runGenerate({ cwd, ...flags }, hooks);
    const { written, removed, root } = report;
    const lines = [
      ...removed.map((path) => `removed ${pathFrom(cwd, root, path)}`),
      ...written.map((path) => `wrote ${pathFrom(cwd, root, path)}`),
    ];
    const shown =
      lines.length > MOST_PATHS
        ? [...lines.slice(0, MOST_PATHS), `… and ${lines.length - MOST_PATHS} more`]
        : lines;
    finish({ report, fields: { written, removed }, lines: shown, summary: summarise(report) }, format);
  });
};

function summarise({ ok, written, removed }: GenerateReport): string {
  if (written.length + removed.length === 0) return ok ? 'Everything is up to date' : 'Nothing was written';
  return `Wrote ${count(written.length, 'file')}${removed.length > 0 ? ` and removed ${removed.length}` : ''}`;
}
