import type { DiffOptions } from '../../project/runs/diff.js';
import type { CommonFlags, Register } from '../command.js';
import { addCommand } from '../work/flags.js';

type Flags = CommonFlags & DiffOptions;

export const diff: Register = (program, { cwd, hooks, finish }) => {
  const description = 'list the changes of meaning since a git revision; fail if any is breaking';
  const command = addCommand(program, 'diff', description, {
    formats: ['text', 'json', 'markdown'],
    needsIssues: false,
  })
    .argument('<revision>', 'a branch, tag or commit, or `main...` for where this branch left main')
    .option('--strict', 'count warnings, new traps and weaker gates as failures');
  command.action(async (revision: string, { format, ...flags }: Flags) => {
    if (flags.issues === undefined && (flags.labels ?? flags.receipts ?? flags.now) !== undefined)
      command.error('`--labels`, `--receipts` and `--now` need `--issues`');
    const { runDiff } = await import('../../project/runs/diff.js');
    const { describeDiff } = await import('../views/changes.js');
    finish(describeDiff(await runDiff(revision, { cwd, ...flags }, hooks), revision, cwd), format);
  });
};
