import { Option } from 'commander';
import { CATEGORIES, type Category } from '../../compile/occurrences.js';
import { type CommonFlags, type Register, withCommonFlags } from '../command.js';

type Flags = CommonFlags & { readonly dryRun?: boolean; readonly as?: Category };

export const rename: Register = (program, { cwd, hooks, finish }) => {
  const command = program
    .command('rename')
    .description('rename a definition or one of its members, in every rule and case that uses it')
    .argument('<name>', 'a definition, or a member as in Order.paid')
    .argument('<new>', 'the new name alone')
    .option('--dry-run', 'show the diff, and write nothing')
    .addOption(
      new Option('--as <category>', 'what is meant, where two names are spelt alike').choices(CATEGORIES),
    );
  withCommonFlags(command).action(async (target: string, newName: string, { format, ...flags }: Flags) => {
    const { runRename } = await import('../../project/runs/rename.js');
    const { describeRename } = await import('../views/rename.js');
    const report = await runRename({ cwd, target, newName, ...flags }, hooks);
    finish(describeRename(report, flags.dryRun === true, cwd), format);
  });
};
