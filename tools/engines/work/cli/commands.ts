import type { Command } from 'commander';
import type { Register } from '../../../cli/command.js';
import type { DiffOptions } from '../io/options.js';
import { addActs } from './act-commands.js';
import { withBacklogFlags } from './flags.js';
import { addQuestions } from './question-commands.js';

export const register: Register = (program, session) => {
  const group = program.command('work').description('plan GitHub issues into lanes, and keep claims on them');
  addQuestions(group, session);
  addActs(group, session);
};

export function addDiffFlags(diff: Command): void {
  withBacklogFlags(diff, false).hook('preAction', () => {
    const { issues, labels, receipts, now } = diff.opts<DiffOptions>();
    if (issues === undefined && (labels ?? receipts ?? now) !== undefined)
      diff.error('`--labels`, `--receipts` and `--now` need `--issues`');
  });
}
