import { type Command, InvalidArgumentError } from 'commander';
import type { Session } from '../../../cli/command.js';
import { LONGEST_LEASE_MINUTES } from '../core/lease.js';
import type { ActOptions } from '../io/act.js';
import { addCommand, ID, type WorkFlags } from './flags.js';

type ActFlags = WorkFlags &
  Partial<Pick<ActOptions, 'evidence' | 'prs' | 'worktree' | 'surface' | 'move'>> & {
    readonly as: string;
    readonly lease?: number;
  };

const LEASE = [
  '--lease <minutes>',
  "how long the lease lasts; the default is the rules'",
  parseMinutes,
] as const;

/** The commands that append a receipt. */
export function addActs(group: Command, { cwd, finish }: Session): void {
  const addAct = (name: string, description: string): Command =>
    addCommand(group, name, description)
      .requiredOption('--as <name>', 'who acts', parseName)
      .option('--evidence <key=text>', 'a piece of evidence; give it once for each key', parseEvidence);
  const add = (name: string, description: string): Command => addAct(name, description).argument(...ID);
  const perform = async (id: string | undefined, act: ActOptions['act'], flags: ActFlags): Promise<void> => {
    const { format, as: actor, lease: leaseMinutes, evidence = [], ...options } = flags;
    const [{ runAct }, { showAct }] = [await import('../io/act.js'), await import('./results.js')];
    finish(
      showAct(await runAct({ cwd, id, act, actor, leaseMinutes, evidence, ...options }), format),
      format,
    );
  };

  add('claim', 'take a ready item, and hold its scope')
    .option(...LEASE)
    .action((id: string, flags: ActFlags) => perform(id, { action: 'claim' }, flags));
  addAct('next', 'claim the best item that is free')
    .option('--surface <name>', 'take only an item with this execution surface')
    .option(...LEASE)
    .action((flags: ActFlags) => perform(undefined, { action: 'claim' }, flags));
  add('renew', 'extend a lease or, with approval, take a claim over')
    .option(...LEASE)
    .action((id: string, flags: ActFlags) => perform(id, { action: 'renew' }, flags));
  add('release', 'give a claim back').action((id: string, flags: ActFlags) =>
    perform(id, { action: 'release' }, flags),
  );
  add('recover', 'take a stale claim back from a holder who is gone')
    .option('--prs <file>', 'an export of the pull requests')
    .option('--worktree <dir>', 'the checkout in which the holder worked')
    .action((id: string, flags: ActFlags) => perform(id, { action: 'recover' }, flags));
  add('approve', 'as an owner, open a gate for an item')
    .argument('<gate>', 'as a refusal or the plan names it')
    .option('--move <state>', 'also move the item to this state, or else do neither')
    .action((id: string, gate: string, flags: ActFlags) => perform(id, { action: 'approve', gate }, flags));
  add('move', 'take an item to another state')
    .argument('<state>', 'the state to enter')
    .action((id: string, state: string, flags: ActFlags) => perform(id, { action: 'move', state }, flags));
}

function parseName(typed: string): string {
  if (/^[^\p{Cc}]{1,100}$/u.test(typed.trim())) return typed.trim();
  throw new InvalidArgumentError('give a name on one line, of at most 100 characters.');
}

function parseMinutes(typed: string): number {
  if (/^[1-9]\d*$/.test(typed.trim()) && Number(typed) <= LONGEST_LEASE_MINUTES) return Number(typed);
  throw new InvalidArgumentError('give a whole number of minutes, up to a year.');
}

function parseEvidence(typed: string, earlier: ActOptions['evidence'] = []): ActOptions['evidence'] {
  const [, key, text = ''] = /^([^=]*[\p{L}\p{N}][^=]*)=(.*)$/su.exec(typed) ?? [];
  if (key === undefined) throw new InvalidArgumentError('write it as KEY=TEXT.');
  return [...earlier, [key, text]];
}
