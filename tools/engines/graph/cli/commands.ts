import type { Command } from 'commander';
import type { Format } from '../../../cli/command.js';
import { formatOption, type Register } from '../../../cli/command.js';
import type { AdmitOptions, ImportOptions } from '../io/options.js';
import { showAdmission } from './admission.js';
import { showDrawing, showImport } from './piped.js';
import { showCheck, showReplay, showSchedule } from './results.js';

type Flags = { readonly format: Format } & Pick<AdmitOptions, 'events' | 'apply' | 'revalidate' | 'strict'>;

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
      finish(showCheck(await (await engine()).runCheck({ cwd, graph })), format);
    },
  );
  add('admit', 'judge a proposal to split a node')
    .argument('<proposal>', 'a JSON or YAML file, or - for standard input')
    .option('--apply', 'if it is admitted, rewrite the graph at its next version')
    .option('--revalidate', 'judge a stale proposal against the current version')
    .option('--strict', 'reject on warnings too')
    .option(...EVENTS)
    .action(async (graph: string, proposal: string, { format, ...flags }: Flags) => {
      finish(showAdmission(await (await engine()).runAdmit({ cwd, graph, proposal, ...flags })), format);
    });
  add('schedule', 'list the actions that can start, and why the others wait')
    .requiredOption(...EVENTS)
    .action(async (graph: string, { format, events }: Flags) => {
      finish(showSchedule(await (await engine()).runSchedule({ cwd, graph, events })), format);
    });
  add('replay', 'reduce an event log to its state')
    .requiredOption(...EVENTS)
    .action(async (graph: string, { format, events }: Flags) => {
      finish(showReplay(await (await engine()).runReplay({ cwd, graph, events })), format);
    });
  add('draw', 'print a graph as a Mermaid flowchart')
    .option(...EVENTS)
    .action(async (graph: string, { format, events }: Flags) => {
      finish(showDrawing(await (await engine()).runDraw({ cwd, graph, events }), format), format);
    });
  group
    .command('import')
    .description('print a graph of PROPOSED nodes, one for each open issue')
    .requiredOption('--issues <file>', 'an export from gh, or - for standard input')
    .option('--receipts <dir>', "where receipts are kept, if not in git's own folder")
    .option('--strict', 'count warnings as failures')
    .addOption(formatOption())
    .action(async ({ format, ...flags }: ImportOptions & Pick<Flags, 'format'>) => {
      const { runImport } = await import('../io/import.js');
      finish(showImport(await runImport({ cwd, ...flags }), format), format);
    });
};

function checkStandardInput(command: Command): void {
  const { events, apply } = command.opts<Flags>();
  // A second reader would get nothing, and an empty log is a valid one.
  if ([...command.args, events].filter((path) => path === '-').length > 1)
    command.error('only one input can be standard input');
  if (apply && command.args[0] === '-')
    command.error('`--apply` needs a graph file to rewrite, not standard input');
}
