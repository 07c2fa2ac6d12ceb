import { resolve } from 'node:path';
import { type DataSource, fileSource } from '../../../data/source.js';
import type { Finding, Result } from '../../../diagnostics/diagnostic.js';
import { EXPORT_BYTES } from '../../../diagnostics/limits.js';
import { nameOf, readNamedInput } from '../../../project/named-file.js';
import { type Report, reportOf } from '../../../project/runs/report.js';
import type { TextFile } from '../../../project/text-file.js';
import { type Log, readLog, readNewEvents } from '../core/read/events.js';
import { readWrittenFile, type Written } from '../core/read/shape.js';
import type { GraphInput, GraphOptions, LogOptions } from './options.js';

export interface Opened {
  readonly written: Result<Written>;
  readonly source?: DataSource;
  readonly file?: TextFile;
  readonly path?: string;
}

/** Reads the inputs of one run, and remembers their text for its report. */
export class GraphReader {
  readonly cwd: string;
  readonly #strict: boolean | undefined;
  readonly #texts = new Map<string, string>();

  constructor({ cwd = '.', strict }: Omit<GraphOptions, 'graph'>) {
    [this.cwd, this.#strict] = [resolve(cwd), strict];
  }

  /** `role` names a value that has no file. */
  async data(input: GraphInput, role: string, limit = EXPORT_BYTES): Promise<Opened> {
    if (typeof input !== 'string')
      return this.#parse(`<${role}>`, JSON.stringify(input ?? null, null, 2), 'json');
    const read = await readNamedInput(input, this.cwd, limit);
    if ('findings' in read) return { written: { findings: read.findings } };
    const { text } = read.value;
    // JSON is also YAML, but reads a hundred times faster as itself, and a pipe has no name to say which it is.
    const format = !/\.(?:json|ya?ml)$/i.test(input) && /^\s*\{\s*"/.test(text) ? 'json' : undefined;
    return {
      ...this.#parse(nameOf(input, this.cwd), text, format),
      file: read.value,
      path: resolve(this.cwd, input),
    };
  }

  async log(events: LogOptions['events'] = []): Promise<Log> {
    if (typeof events === 'string') return (await this.logFile(events)).log;
    return readLog(
      '<events>',
      this.#keep('<events>', events.map((event) => JSON.stringify(event ?? null)).join('\n')),
    );
  }

  async logFile(path: string): Promise<{ readonly log: Log; readonly file?: TextFile }> {
    const [name, read] = [nameOf(path, this.cwd), await readNamedInput(path, this.cwd, EXPORT_BYTES)];
    if ('findings' in read) return { log: [{ findings: read.findings }] };
    return { log: readLog(name, this.#keep(name, read.value.text)), file: read.value };
  }

  /** Text is JSON, and `-` is standard input. */
  async newEvents(input: string | object, role: string): Promise<Result<Written>[]> {
    if (input !== '-') {
      const name = `<${role}>`;
      return readNewEvents(
        name,
        this.#keep(name, typeof input === 'string' ? input : JSON.stringify(input ?? null)),
      );
    }
    const [name, read] = [nameOf(input, this.cwd), await readNamedInput(input, this.cwd, EXPORT_BYTES)];
    return 'findings' in read ? [read] : readNewEvents(name, this.#keep(name, read.value.text));
  }

  report(findings: readonly Finding[]): Report {
    return reportOf(findings, {
      root: this.cwd,
      strict: this.#strict,
      recall: (file) => this.#texts.get(file),
    });
  }

  #parse(name: string, text: string, format?: 'json'): Opened {
    const source = { ...fileSource(name, this.#keep(name, text)), ...(format && { format }) };
    return { source, written: readWrittenFile(source) };
  }

  #keep(name: string, text: string): string {
    this.#texts.set(name, text);
    return text;
  }
}
