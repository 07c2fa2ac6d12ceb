import { type CommonFlags, formatOption, type Register } from '../command.js';

type Flags = Pick<CommonFlags, 'format'> & { readonly write?: boolean };

export const discover: Register = (program, { cwd, hooks, finish }) => {
  program
    .command('discover')
    .description(
      'pair tables, lists and machines with code, and show where they differ; no configuration is needed',
    )
    .option('--write', 'add the pairs to the configuration, so that `check` holds them')
    .addOption(formatOption())
    .action(async ({ format, write = false }: Flags) => {
      const { runDiscover } = await import('../../project/runs/discover.js');
      const { describePairs, summarisePairs } = await import('../views/pairs.js');
      const report = await runDiscover(cwd, write, hooks);
      const { pairs, counts, written } = report;
      finish(
        {
          report,
          fields: { pairs, counts, written },
          lines: describePairs(report, cwd),
          summary: summarisePairs(report),
        },
        format,
      );
    });
};
