import { join, resolve } from 'node:path';
import type { Mapping, Value } from '../../../data/source.js';
import {
  type Finding,
  finding,
  type SeveritySettings,
  wholeFile,
  withPaths,
} from '../../../diagnostics/diagnostic.js';
import { EXPORT_BYTES } from '../../../diagnostics/limits.js';
import { quote } from '../../../diagnostics/wording.js';
import { ProjectCache } from '../../../project/cache/project-cache.js';
import { documentReader } from '../../../project/document-reader.js';
import { defaultConfig, findConfig } from '../../../project/find-config.js';
import type { Workspace } from '../../../project/load.js';
import { nameOf, readNamedInput } from '../../../project/named-file.js';
import { realFolder } from '../../../project/real-folder.js';
import { Refusal, valueOrRefusal } from '../../../project/refusal.js';
import { type Report, reportOf } from '../../../project/runs/report.js';
import { openWorkTree } from '../../../project/stores/checkout.js';
import type { WorkInputs } from '../core/backlog/backlog.js';
import type { ItemSettings } from '../core/backlog/item.js';
import { readExport } from '../core/export/export.js';
import { labelNames } from '../core/export/fields.js';
import { readLabels } from '../core/export/labels.js';
import { parseRecords, recordsIn } from '../core/export/records.js';
import { type Instant, readInstant } from '../core/lease.js';
import { builtInRules } from '../core/rules/built-in.js';
import type { Rules } from '../core/rules/rules.js';
import { checkDefaults } from './check-defaults.js';
import type { BacklogOptions, RulesOptions } from './options.js';
import { workRulesFolder } from './rules-folder.js';

type ConfiguredFolder = Pick<Workspace, 'config' | 'snapshot'>;

/** Reads what the work engine is told in one run, and remembers its text for the report. */
export class WorkReader {
  #cwd: string;
  #project: ConfiguredFolder | undefined;
  readonly #options: RulesOptions;
  readonly #texts = new Map<string, string>();

  constructor(options: RulesOptions) {
    [this.#cwd, this.#options] = [resolve(options.cwd ?? '.'), options];
  }

  get cwd(): string {
    return this.#cwd;
  }

  get severity(): SeveritySettings {
    return this.#open().config.severity;
  }

  /** Runs `work`. If an input cannot be read, the report says why. */
  async run<Fields>(work: () => Promise<Fields>): Promise<Fields | (Report & { readonly ok: false })> {
    try {
      this.#cwd = realFolder(this.#cwd);
      return await work();
    } catch (error) {
      if (error instanceof Refusal) return { ...this.report(error.findings), ok: false };
      throw error;
    }
  }

  /** Paths start at the working directory, since most inputs lie in no project. */
  report(
    findings: readonly Finding[],
    judge: { severity?: SeveritySettings; strict?: boolean } = {},
  ): Report {
    return reportOf(findings, { root: this.cwd, recall: (file) => this.#texts.get(file), ...judge });
  }

  /** The rules, with the configuration's people and defaults. */
  async settings(): Promise<ItemSettings> {
    const [rules, { config, snapshot }] = [await this.rules(), this.#open()];
    const faults = checkDefaults(config, rules);
    if (faults.length > 0) throw this.#refusalIn(snapshot, faults);
    return { rules, people: config.work, defaults: config.work.defaults };
  }

  async rules(): Promise<Rules> {
    const project = this.#open();
    const folder = workRulesFolder(project);
    if (folder === undefined) return builtInRules();
    // Its own cache, since that of `check` grows with the project.
    const cache =
      this.#options.cache === false ? undefined : new ProjectCache(['work rules', project.snapshot.root]);
    const reading = await (await import('./rules.js')).readWorkRules(folder, {
      ...project,
      reader: documentReader(cache),
    });
    cache?.close();
    if ('findings' in reading) throw this.#refusalIn(project.snapshot, reading.findings);
    return reading.value;
  }

  /** All but the receipts, which may change during an act. */
  async inputs({ issues, labels, now }: BacklogOptions): Promise<Omit<WorkInputs, 'receipts'>> {
    const [instant, settings] = [instantOf(now), await this.settings()];
    const source = valueOrRefusal(readExport(...(await this.records(issues))));
    for (const [id, { body }] of source.issues) this.#texts.set(id, body);
    const known =
      typeof labels === 'string'
        ? valueOrRefusal(readLabels(...(await this.#text(labels))))
        : labels && labelNames(labels);
    return { ...settings, source, now: instant, labels: known };
  }

  async records(input: string | readonly object[]): Promise<[file: string, records: readonly Mapping[]]> {
    if (typeof input !== 'string') return ['<issues>', valueOrRefusal(recordsIn('<issues>', input as Value))];
    const [file, text] = await this.#text(input);
    return [file, valueOrRefusal(parseRecords(file, text))];
  }

  async #text(path: string): Promise<[file: string, text: string]> {
    const [file, { text }] = [
      nameOf(path, this.cwd),
      valueOrRefusal(await readNamedInput(path, this.cwd, EXPORT_BYTES)),
    ];
    this.#texts.set(file, text);
    return [file, text];
  }

  #open(): ConfiguredFolder {
    if (this.#project) return this.#project;
    const { snapshot, ...found } = findConfig(openWorkTree(), this.cwd, false);
    const { config, findings } = found.findings.some(({ code }) => code === 'config-missing')
      ? defaultConfig()
      : found;
    if (!config || findings.length > 0) throw this.#refusalIn(snapshot, findings);
    this.#project = { config, snapshot };
    return this.#project;
  }

  #refusalIn(snapshot: ConfiguredFolder['snapshot'], findings: readonly Finding[]): Refusal {
    const pathOf = (file: string): string => nameOf(join(snapshot.root, file), this.cwd);
    for (const { file } of findings) this.#texts.set(pathOf(file), snapshot.recall(file) ?? '');
    return new Refusal(findings.map((one) => withPaths(one, pathOf)));
  }
}

function instantOf(now: BacklogOptions['now']): Instant {
  if (now === undefined) return Math.floor(Date.now() / 1000) * 1000;
  const instant = typeof now === 'string' ? readInstant(now) : Number(now);
  if (instant !== undefined && !Number.isNaN(instant)) return instant;
  const message = `${quote(String(now))} is not a time with an offset`;
  throw new Refusal([
    finding('usage-invalid', wholeFile(''), message, 'write it as `2030-01-31T12:00:00Z`, or with `+01:00`.'),
  ]);
}
