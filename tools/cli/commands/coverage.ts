import { InvalidArgumentError } from 'commander';
import type { Coverage } from '../../checks/coverage/coverage.js';
import { type CommonFlags, type Register, withCommonFlags } from '../command.js';

type Flags = CommonFlags & { readonly min?: number };

export const coverage: Register = (program, { cwd, hooks, finish }) => {
  const command = program
    .command('coverage')
    .description('list the moves, rules and fields that no case exercises')
    .option('--min <percent>', 'fail below this percentage', parsePercent);
  withCommonFlags(command, ['text', 'json', 'github']).action(async ({ format, ...flags }: Flags) => {
    const { runCoverage } = await import('../../project/runs/coverage.js');
    const { coverage: measured, ...report } = await runCoverage({ cwd, ...flags }, hooks);
    const lines = measured && tabulate(measured);
    finish({ report, fields: { coverage: measured }, lines, summary: summarise(measured) }, format);
  });
};

function parsePercent(typed: string): number {
  const percent = Number(/^\s*(\d+(?:\.\d+)?)\s*%?\s*$/.exec(typed)?.[1]);
  if (percent <= 100) return percent;
  throw new InvalidArgumentError('Give a number from 0 to 100.');
}

function tabulate({ definitions }: Coverage): string[] {
  return Object.entries(definitions).map(
    ([name, { exercised, total, percent }]) =>
      `${`${percent}%`.padStart(5)}  ${name} (${exercised} of ${total})`,
  );
}

function summarise(measured: Coverage | undefined): string {
  if (!measured) return 'Nothing was measured';
  if (measured.total === 0) return 'There is no machine, classifier or schema to exercise';
  return `Cases exercise ${measured.exercised} of ${measured.total} moves, rules and fields (${measured.percent}%)`;
}
