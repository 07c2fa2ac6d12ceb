import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { finding, wholeFile } from '../diagnostics/diagnostic.js';
import { ENGINES } from '../engines/registry.js';
import type { Answers } from '../project/cache/observations.js';
import { verdictKey } from '../project/cache/verdict.js';
import { exitCodeOf, reportOf } from '../project/runs/report.js';
import type { Register, Session } from './command.js';
import { check } from './commands/check.js';
import { coverage } from './commands/coverage.js';
import { diff } from './commands/diff.js';
import { discover } from './commands/discover.js';
import { explain } from './commands/explain.js';
import { generate } from './commands/generate.js';
import { init } from './commands/init.js';
import { inspect } from './commands/inspect.js';
import { lsp } from './commands/lsp.js';
import { rename } from './commands/rename.js';
import { scan } from './commands/scan.js';
import { progressOn } from './progress.js';
import { printable } from './reporters/printable.js';
import { REPORTERS } from './reporters/reporters.js';
import { isColoured, print } from './terminal.js';

const COMMANDS: readonly Register[] = [
  discover,
  init,
  generate,
  check,
  inspect,
  scan,
  coverage,
  diff,
  rename,
  explain,
  lsp,
];
/** Apart from 1 and 2, so that a script never takes a fault of ours for a finding. */
const INTERNAL_ERROR = 70;

export async function run(args: readonly string[], answers?: Answers): Promise<void> {
  const cwd = workingDirectory();
  const session = openSession(
    cwd ?? '/',
    args,
    answers,
    await Promise.all(ENGINES.map((engine) => engine.loadCommands())),
  );
  if (cwd === undefined) {
    const help = '`cd` to a folder that exists. If this one was made anew, `cd "$PWD"` enters it again.';
    return reportMisuse('the working directory has been deleted', help, args, session);
  }
  const program = new Command('normark')
    .description(manifest.description)
    .version(manifest.version)
    .exitOverride()
    .configureOutput({ writeOut: print, outputError: () => undefined });
  for (const register of COMMANDS) register(program, session);
  for (const { register } of session.engines) register(program, session);
  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError) reportUsage(error, args, session);
    else reportBug(error);
  }
}

function workingDirectory(): string | undefined {
  try {
    return process.cwd();
  } catch {
    return undefined;
  }
}

function openSession(
  cwd: string,
  args: readonly string[],
  answers: Answers | undefined,
  engines: Session['engines'],
): Session {
  const progress = progressOn(
    () => process.stderr,
    () => process.uptime() * 1000,
  );
  return {
    cwd,
    engines,
    hooks: { answers, onProgress: progress.update },
    verdictKey: verdictKey(cwd, args, isColoured()),
    finish(result, format) {
      const output = REPORTERS[format](result, cwd, isColoured());
      process.exitCode = exitCodeOf(result.report);
      progress.clear();
      for (const aside of result.asides ?? []) process.stderr.write(`${printable(aside)}\n`);
      if (format === 'text' && result.isPiped && !result.report.ok) process.stderr.write(output);
      else print(output);
      return output;
    },
  };
}

function reportUsage(
  { exitCode, code, message }: CommanderError,
  args: readonly string[],
  session: Session,
): void {
  if (exitCode === 0) return;
  process.exitCode = 2;
  if (code === 'commander.help') return;
  const help = 'run `normark --help`, or `normark COMMAND --help`.';
  reportMisuse(message.replace(/^error: /, ''), help, args, session);
}

function reportMisuse(message: string, help: string, args: readonly string[], session: Session): void {
  process.exitCode = 2;
  const problem = finding('usage-invalid', wholeFile(''), message, help);
  const result = { report: reportOf([problem], { root: session.cwd }) };
  if (/--format[ =]json\b/.test(args.join(' '))) session.finish(result, 'json');
  else process.stderr.write(REPORTERS.text(result, session.cwd, false));
}

function reportBug(error: unknown): void {
  process.exitCode = INTERNAL_ERROR;
  process.stderr.write(
    `normark failed, through a fault of its own. Please report this:\n${error instanceof Error ? error.stack : error}\n`,
  );
}
