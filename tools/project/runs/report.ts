import { type Memory, NO_MEMORY } from '../../data/memory.js';
import { CATALOGUE } from '../../diagnostics/catalogue.js';
import {
  type Diagnostic,
  type Finding,
  type SeveritySettings,
  severityOf,
} from '../../diagnostics/diagnostic.js';
import { compareFindings } from '../../diagnostics/order.js';

export interface Report {
  /** No errors, and under `strict` no warnings. */
  readonly ok: boolean;
  /** The absolute path of the configuration's folder, where each diagnostic's `file` starts. */
  readonly root: string;
  /** In the order of files, then lines. */
  readonly diagnostics: readonly Diagnostic[];
}

export interface Judge {
  readonly root: string;
  readonly severity?: SeveritySettings;
  readonly strict?: boolean;
  /** The text of a file that has been read. */
  readonly recall?: (file: string) => string | undefined;
  readonly memory?: Memory;
}

const LONGEST_SOURCE = 2000;

export function reportOf(findings: readonly Finding[], judge: Judge): Report {
  const { root, severity: settings = {}, strict } = judge;
  const distinct = new Map(
    findings.map((one) => [JSON.stringify([one.file, one.line, one.column, one.code, one.message]), one]),
  );
  const shown = [...distinct.values()]
    .filter(({ code }) => severityOf(code, settings) !== 'off')
    .sort(compareFindings);
  const sources = sourceLines(shown, judge);
  const diagnostics = shown.map(({ code, isWarning, ...rest }): Diagnostic => {
    const severity = isWarning || severityOf(code, settings) === 'warning' ? 'warning' : 'error';
    const source = rest.length > 0 ? sources.get(rest.file)?.[rest.line] : undefined;
    return source === undefined ? { code, severity, ...rest } : { code, severity, ...rest, source };
  });
  return { ok: !diagnostics.some(({ severity }) => strict || severity === 'error'), root, diagnostics };
}

/** The lines that the findings point into, by file and by number. */
function sourceLines(
  findings: readonly Finding[],
  { recall, memory = NO_MEMORY }: Judge,
): Map<string, Record<number, string | undefined>> {
  const wanted = new Map<string, Set<number>>();
  for (const { file, line, length } of findings)
    if (length > 0) wanted.set(file, (wanted.get(file) ?? new Set()).add(line));
  return new Map(
    Array.from(wanted, ([file, [...numbers]]) => {
      const pick = () => {
        const lines = recall?.(file)?.split('\n');
        return Object.fromEntries(
          numbers.map((number) => [number, lines?.[number - 1]?.slice(0, LONGEST_SOURCE)]),
        );
      };
      return [file, memory.step(['lines', file], pick, numbers.join())];
    }),
  );
}

export function exitCodeOf({ ok, diagnostics }: Report): number {
  if (diagnostics.some(({ code }) => CATALOGUE[code].level === 'usage')) return 2;
  return ok ? 0 : 1;
}
