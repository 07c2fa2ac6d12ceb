import { type CommonFlags, formatOption, type Register } from '../command.js';

type Flags = CommonFlags & { readonly accept?: readonly string[] };

export const diff: Register = (program, { cwd, hooks, finish, engines }) => {
  const command = program
    .command('diff')
    .description('list the changes of meaning since a git revision; fail if any is breaking')
    .argument('<revision>', 'a branch, tag or commit, or `main...` for where this branch left main');
  for (const { addDiffFlags } of engines) addDiffFlags?.(command);
  command
    .option('--accept <names>', 'let the breaks of these definitions through, such as Order,Route', addNames)
    .option('--no-cache', 'neither read nor write the cache')
    .addOption(formatOption(['text', 'json', 'markdown']))
    .option('--strict', 'count warnings, new traps and weaker gates as failures')
    .action(async (revision: string, { format, ...flags }: Flags) => {
      const { runDiff } = await import('../../project/runs/diff.js');
      const { describeDiff } = await import('../views/changes.js');
      finish(describeDiff(await runDiff(revision, { cwd, ...flags }, hooks), revision, cwd), format);
    });
};

/** An empty list is allowed, so that CI can pass a variable that is mostly unset. */
function addNames(typed: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...typed.split(/[\s,]+/).filter(Boolean)];
}
