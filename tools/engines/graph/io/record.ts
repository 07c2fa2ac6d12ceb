import { lstatSync } from 'node:fs';
import { resolve } from 'node:path';
import { EXPORT_BYTES } from '../../../diagnostics/limits.js';
import { nameOf } from '../../../project/named-file.js';
import type { Report } from '../../../project/runs/report.js';
import { answerRecord, type Recorded } from '../core/record.js';
import type { RecordOptions } from './options.js';
import { GraphReader } from './reader.js';
import { replaceIfUnchanged } from './replace.js';

/** `inputs` are events, their JSON, or `-` for standard input. */
export async function runRecord(
  options: Omit<RecordOptions, 'event'>,
  inputs: readonly (string | object)[],
): Promise<Report & Recorded> {
  const reader = new GraphReader(options);
  const roleOf = (index: number): string => (inputs.length > 1 ? `event ${index + 1}` : 'event');
  const offered = (
    await Promise.all(inputs.map((input, index) => reader.newEvents(input, roleOf(index))))
  ).flat();
  const path = resolve(reader.cwd, options.events);
  // Whoever loses a race is numbered and judged again, after what the winner wrote.
  for (;;) {
    // The log is read first, so that it names no later version than the graph has.
    const { log, file } = isAbsent(path) ? { log: [], file: undefined } : await reader.logFile(path);
    const { written } = await reader.data(options.graph, 'graph');
    const { findings, fields } = answerRecord({ graph: written, log }, offered);
    const report = reader.report(findings);
    const { recorded, next_seq: next } = fields;
    const unwritten = { ...fields, recorded: [], next_seq: next && next - recorded.length };
    if (!report.ok || recorded.length === 0) return { ...report, ...unwritten };
    const text = file?.text ?? '';
    const lead = text === '' || text.endsWith('\n') ? '' : '\n';
    const lines = recorded.map((event) => `${JSON.stringify(event)}\n`).join('');
    const outcome = await replaceIfUnchanged(
      { path, name: nameOf(path, reader.cwd), file, limit: EXPORT_BYTES },
      [{ range: [text.length, text.length], text: lead + lines }],
    );
    if (outcome === 'written') return { ...report, ...fields };
    if (outcome !== 'outrun') return { ...reader.report([outcome]), ...unwritten };
  }
}

/** A broken link, or a path that cannot be looked at, is left for reading to report. */
function isAbsent(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) === undefined;
  } catch {
    return false;
  }
}
