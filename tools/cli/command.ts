import { type Command, Option } from 'commander';
import type { Report } from '../project/runs/report.js';
import type { Hooks } from '../project/runs/run.js';

export type Format = 'text' | 'json' | 'markdown' | 'github' | 'sarif';

/** What a command found, in every form that a reporter may want. */
export interface CommandOutput {
  readonly report: Report;
  /** The command's own fields of the JSON output. */
  readonly fields?: object;
  /** Lines of the text output that go before the diagnostics. */
  readonly lines?: readonly string[];
  /** The same for `--format markdown`, with the user's text escaped. */
  readonly markdown?: readonly string[];
  /** The last line of the text output, to which the number of errors and warnings is added. */
  readonly summary?: string;
  /** The text output is made for another program, so a failure goes to standard error instead. */
  readonly isPiped?: boolean;
  /** Lines for standard error, which only a person should see. */
  readonly asides?: readonly string[];
}

export interface Session {
  readonly cwd: string;
  readonly hooks: Hooks;
  /** Prints the result and sets the exit code. Returns what was printed. */
  finish(result: CommandOutput, format: Format): string;
  readonly verdictKey: readonly unknown[];
  readonly engines: readonly EngineCommands[];
}

/** Adds one command to the program. */
export type Register = (program: Command, session: Session) => void;

export interface EngineCommands {
  readonly register: Register;
  addDiffFlags?(diff: Command): void;
}

export interface CommonFlags {
  readonly format: Format;
  readonly strict?: boolean;
  readonly cache: boolean;
}

export function formatOption(formats: readonly string[] = ['text', 'json']): Option {
  return new Option('--format <format>', 'how to print the result').choices(formats).default('text');
}

export function withCommonFlags(command: Command, formats?: readonly Format[]): Command {
  return command
    .option('--strict', 'count warnings as failures')
    .option('--no-cache', 'neither read nor write the cache')
    .addOption(formatOption(formats));
}
