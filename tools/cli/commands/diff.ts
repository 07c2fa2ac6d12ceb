import { type CommonFlags, type Register, withCommonFlags } from '../command.js';

export const diff: Register = (program, { cwd, hooks, finish }) => {
  const command = program
    .command('diff')
    .description('list the changes of meaning since a git revision; fail if any is breaking')
    .argument('<revision>', 'a branch, tag or commit, or `main...` for where this branch left main');
  withCommonFlags(command, ['text', 'json', 'markdown']).action(
    async (revision: string, { format, ...flags }: CommonFlags) => {
      const { runDiff } = await import('../../project/runs/diff.js');
      const { describeDiff } = await import('../views/changes.js');
      finish(describeDiff(await runDiff(revision, { cwd, ...flags }, hooks), revision, cwd), format);
    },
  );
};
