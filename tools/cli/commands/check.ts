import { InvalidArgumentError } from 'commander';
import { count, suggest } from '../../diagnostics/wording.js';
import type { Observation } from '../../project/cache/observations.js';
import { verdictEntry } from '../../project/cache/verdict.js';
import { writeEntry } from '../../project/cache/write-entry.js';
import { CHECKS, type CheckOptions } from '../../project/runs/options.js';
import { exitCodeOf } from '../../project/runs/report.js';
import type { CheckReport } from '../../project/runs/reports.js';
import { type CommonFlags, type Register, withCommonFlags } from '../command.js';

type Flags = CommonFlags & Pick<CheckOptions, 'only' | 'staged'>;

export const check: Register = (program, { cwd, hooks, finish, verdictKey }) => {
  const command = program
    .command('check')
    .description('compare outputs, run fixtures and follow links; change nothing')
    .option('--staged', "read git's index instead of the files on disk")
    .option('--only <checks>', `run only some of ${CHECKS.join(',')}`, parseChecks);
  withCommonFlags(command, ['text', 'json', 'github', 'sarif']).action(
    async ({ format, ...flags }: Flags) => {
      // The other formats also depend on where the repository starts, which is not observed.
      const observations: Observation[] | undefined =
        flags.cache && (format === 'text' || format === 'json') ? [] : undefined;
      const { runCheck } = await import('../../project/runs/check.js');
      let isRepeatable = false;
      const onRepeatable = (): void => {
        isRepeatable = true;
      };
      const report = await runCheck({ cwd, ...flags }, { ...hooks, observations, onRepeatable });
      const output = finish(
        { report, fields: { counts: report.counts }, summary: summarise(report, flags) },
        format,
      );
      if (!observations || !isRepeatable) return;
      writeEntry(
        verdictKey,
        verdictEntry({ observations, output: Buffer.from(output), exitCode: exitCodeOf(report) }),
      );
    },
  );
};

function parseChecks(list: string, earlier: Flags['only'] = []): Flags['only'] {
  const chosen = list.split(',').map((typed) => {
    const name = CHECKS.find((known) => known === typed.trim().toLowerCase());
    if (!name) throw new InvalidArgumentError(suggest(typed, CHECKS));
    return name;
  });
  return [...earlier, ...chosen];
}

function summarise({ ok, counts }: CheckReport, { staged }: CheckOptions): string {
  if (counts.documents === 0) return 'Nothing was checked';
  const optional = [
    [counts.outputs, 'output'],
    [counts.cases, 'case'],
    [counts.dataFiles, 'data file'],
  ] as const;
  const parts = [
    count(counts.documents, staged ? 'staged document' : 'document'),
    ok && counts.definitions === 0 ? 'with no table declared' : count(counts.definitions, 'definition'),
    ...optional.filter(([amount]) => amount > 0).map(([amount, noun]) => count(amount, noun)),
  ];
  return `Checked ${parts.join(', ')}`;
}
