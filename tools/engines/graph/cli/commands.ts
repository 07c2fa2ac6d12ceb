import type { Command } from 'commander';
import type { Format } from '../../../cli/command.js';
import { formatOption, type Register } from '../../../cli/command.js';
import type { SplitRequest } from '../core/propose.js';
import type { AdmitOptions, ImportOptions } from '../io/options.js';

type Flags = { readonly format: Format } & Pick<AdmitOptions, 'events' | 'apply' | 'revalidate' | 'strict'>;

type RecordFlags = { readonly format: Format; readonly events: string; readonly event?: string[] };

const engine = () => import('../io/runs.js');
const EVENTS = ['--events <log>', 'the event log, in JSON Lines, or - for standard input'] as const;

export const register: Register = (program, { cwd, finish }) => {
  const group = program.command('graph').description('check, split and schedule a graph of work');
  const add = (name: string, description: string): Command =>
    group
      .command(name)
      .description(description)
      .argument('<graph>', 'a JSON or YAML file')
      .addOption(formatOption())
      .hook('preAction', checkStandardInput);

  add('check', "check a graph's structure, contracts and relations").action(
    async (graph: string, { format }: Flags) => {
      const { showCheck } = await import('./results.js');
      finish(showCheck(await (await engine()).runCheck({ cwd, graph })), format);
    },
  );
  add('activate', 'check the contracts of PROPOSED nodes, and make them ACTIVE')
    .argument('<node...>', 'their ids')
    .option(...EVENTS)
    .action(async (graph: string, node: string[], { format, events }: Flags) => {
      const { showActivation } = await import('./results.js');
      finish(showActivation(await (await engine()).runActivate({ cwd, graph, node, events })), format);
    });
  add('propose', 'print a proposal to split a node, for you to complete')
    .argument('<node>', 'the id of the node to split')
    .requiredOption('--children <ids>', 'the ids of its new children, with commas between them', splitIds)
    .requiredOption('--by <actor>', 'who proposes it')
    .option(...EVENTS)
    .action(async (graph: string, node: string, { format, ...flags }: Flags & Omit<SplitRequest, 'node'>) => {
      const { showProposal } = await import('./piped.js');
      finish(
        showProposal(await (await engine()).runPropose({ cwd, graph, node, ...flags }), format, graph),
        format,
      );
    });
  add('admit', 'judge a proposal to split a node')
    .argument('<proposal>', 'a JSON or YAML file, or - for standard input')
    .option('--apply', 'if it is admitted, rewrite the graph at its next version')
    .option('--revalidate', 'judge a stale proposal against the current version')
    .option('--strict', 'reject on warnings too')
    .option(...EVENTS)
    .action(async (graph: string, proposal: string, { format, ...flags }: Flags) => {
      const { showAdmission } = await import('./admission.js');
      finish(showAdmission(await (await engine()).runAdmit({ cwd, graph, proposal, ...flags })), format);
    });
  add('schedule', 'list the actions that can start, and why the others wait')
    .requiredOption(...EVENTS)
    .action(async (graph: string, { format, events }: Flags) => {
      const { showSchedule } = await import('./schedule.js');
      finish(showSchedule(await (await engine()).runSchedule({ cwd, graph, events })), format);
    });
  add('record', 'number and judge events, and append them to the log')
    .requiredOption('--events <log>', 'the event log, which is created if it does not exist')
    .option('--event <json>', 'an event; may be repeated (default: read standard input)', collect)
    .action(async (graph: string, { format, events, event = ['-'] }: RecordFlags) => {
      const { showRecord } = await import('./results.js');
      finish(showRecord(await (await engine()).runRecord({ cwd, graph, events }, event)), format);
    });
  add('replay', 'reduce an event log to its state')
    .requiredOption(...EVENTS)
    .action(async (graph: string, { format, events }: Flags) => {
      const { showReplay } = await import('./results.js');
      finish(showReplay(await (await engine()).runReplay({ cwd, graph, events })), format);
    });
  add('draw', 'print a graph as a Mermaid flowchart')
    .option(...EVENTS)
    .action(async (graph: string, { format, events }: Flags) => {
      const { showDrawing } = await import('./piped.js');
      finish(showDrawing(await (await engine()).runDraw({ cwd, graph, events }), format), format);
    });
  group
    .command('import')
    .description('print a graph of PROPOSED nodes, one for each open issue')
    .requiredOption('--issues <file>', 'an export from gh, or - for standard input')
    .option('--labels <file>', "an export of the repository's labels")
    .option('--receipts <dir>', "where receipts are kept, if not in git's own folder")
    .option('--strict', 'count warnings as failures')
    .addOption(formatOption())
    .action(async ({ format, ...flags }: ImportOptions & Pick<Flags, 'format'>) => {
      const { runImport } = await import('../io/import.js');
      const { showImport } = await import('./piped.js');
      finish(showImport(await runImport({ cwd, ...flags }), format), format);
    });
};

function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

function splitIds(list: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...list.split(',').map((id) => id.trim())];
}

function checkStandardInput(command: Command): void {
  const isRecord = command.name() === 'record';
  const { events, apply, event = isRecord ? ['-'] : [] } = command.opts<Flags & Pick<RecordFlags, 'event'>>();
  if (isRecord && events === '-')
    command.error('`--events` needs a log file to append to, not standard input');
  if (event.includes('-') && process.stdin.isTTY)
    command.error('give an event with `--event`, or pipe some in');
  // A second reader would get nothing, and an empty log is a valid one.
  if ([...command.args, events, ...event].filter((path) => path === '-').length > 1)
    command.error('only one input can be standard input');
  // A call that loses a race reads the graph again.
  if ((apply || isRecord || command.name() === 'activate') && command.args[0] === '-')
    command.error(`\`${apply ? '--apply' : command.name()}\` needs a graph file, not standard input`);
}
