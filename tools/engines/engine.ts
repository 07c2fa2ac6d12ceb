import type { EngineCase } from '../checks/cases/engine-case.js';
import type { RuleChange } from '../checks/diff/diff.js';
import type { EngineCommands } from '../cli/command.js';
import type { NameInData, Occurrence } from '../compile/occurrences.js';
import type { Mapping } from '../data/source.js';
import type { Finding } from '../diagnostics/diagnostic.js';
import type { Examples } from '../diagnostics/examples/example.js';
import type { Advice } from '../project/init/advice.js';
import type { Project } from '../project/load.js';
import type { Options } from '../project/runs/options.js';

/** All that the toolchain knows of an engine. An engine is large, so each method loads only the part that it needs. */
export interface Engine {
  /** Its group of commands, the key that marks its cases, and its preset. */
  readonly name: string;
  loadCommands(): Promise<EngineCommands>;
  loadExamples(): Promise<Examples>;
  /** Reads the rules that a project keeps for it, if there are any. */
  open(project: Project): Promise<OpenedEngine>;
  /** For `diff`. The options include the flags that `addDiffFlags` added. Undefined if there is nothing to compare. */
  compare?(versions: Versions, options: Options): Promise<EngineComparison | undefined>;
  /** For `rename` and editors. Undefined unless the project's documents hold its rules. */
  findNames?(project: Project): Promise<EngineNames | undefined>;
  /** For `init --preset`. */
  loadPreset?(project: Project): Promise<Preset>;
}

export interface OpenedEngine {
  /** The faults in the project's rules for the engine. */
  readonly findings: readonly Finding[];
  readonly runCase: EngineCase;
}

/** Where the names of an engine's rules are used, beside what the compiler sees. */
export interface EngineNames {
  /** By their paths within the case. */
  inCase(written: Mapping): readonly NameInData[];
  readonly elsewhere: readonly Occurrence[];
  /** The definitions whose members are also kept outside the project's files, and the words for where. */
  readonly stored: { readonly definitions: readonly string[]; readonly where: string };
}

export interface Versions {
  readonly revision: string;
  readonly before: Project;
  readonly after: Project;
}

export interface EngineComparison {
  readonly findings: readonly Finding[];
  /** Of its rules that are not among the documents. Absent if either side's rules could not be read. */
  readonly changes?: readonly RuleChange[];
  readonly effect?: DiffEffect;
}

/** What a change of rules does to an engine's answers, in each of the formats of `diff`. */
export interface DiffEffect {
  /** Added to the JSON output. */
  readonly fields: object;
  /** One sentence, without its full stop. */
  readonly summary: string;
  readonly lines: readonly string[];
  readonly markdown: { readonly title: string; readonly bullets: readonly string[] };
}

export interface Preset {
  /** Text by path. */
  readonly files: Readonly<Record<string, string>>;
  /** YAML for a configuration that is new. */
  readonly settings: string;
  /** What to add to a configuration that exists. */
  readonly advice: readonly Advice[];
}
