import { type Command, Option } from 'commander';
import type { Format } from '../../../cli/command.js';
import { formatOption } from '../../../cli/command.js';
import type { BacklogOptions } from '../io/options.js';

export type WorkFlags = BacklogOptions & { readonly format: Format };

export const ID = ['<id>', '12, #12, owner/repo#12 or a URL'] as const;

interface Shape {
  readonly formats?: readonly string[];
  readonly needsIssues?: boolean;
}

/** A command of `work`, with the flags that all of them take. */
export function addCommand(group: Command, name: string, description: string, shape: Shape = {}): Command {
  return withBacklogFlags(group.command(name).description(description), shape.needsIssues ?? true)
    .option('--no-cache', 'neither read nor write the cache')
    .addOption(formatOption(shape.formats));
}

export function withBacklogFlags(command: Command, needsIssues: boolean): Command {
  const issues = new Option('--issues <file>', 'an export from gh, or - for standard input');
  return command
    .addOption(issues.makeOptionMandatory(needsIssues))
    .option('--labels <file>', "an export of the repository's labels")
    .option('--receipts <dir>', "where receipts are kept, if not in git's own folder")
    .option('--now <time>', 'the time to judge by, such as 2030-01-31T12:00:00Z')
    .hook('preAction', checkPaths);
}

function checkPaths(command: Command): void {
  const { issues, labels, prs, receipts, worktree } = command.opts();
  if ([issues, labels, prs].filter((path) => path === '-').length > 1)
    command.error('only one input can be standard input');
  // An unset shell variable must not come to mean the working directory.
  if ([issues, labels, prs, receipts, worktree].includes('')) command.error('a path is empty');
}
