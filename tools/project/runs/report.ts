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
}

const LONGEST_SOURCE = 2000;

export function reportOf(
  findings: readonly Finding[],
  { root, severity: settings = {}, strict, recall }: Judge,
): Report {
  const distinct = new Map(
    findings.map((one) => [JSON.stringify([one.file, one.line, one.column, one.code, one.message]), one]),
  );
  const lines = new Map<string, string[] | undefined>();
  const diagnostics = [...distinct.values()]
    .sort(compareFindings)
    .flatMap(({ code, isWarning, ...rest }): Diagnostic[] => {
      const severity = severityOf(code, settings);
      if (severity === 'off') return [];
      if (rest.length > 0 && !lines.has(rest.file)) lines.set(rest.file, recall?.(rest.file)?.split('\n'));
      const source =
        rest.length > 0 ? lines.get(rest.file)?.[rest.line - 1]?.slice(0, LONGEST_SOURCE) : undefined;
      return [
        {
          code,
          severity: isWarning ? 'warning' : severity,
          ...rest,
          ...(source !== undefined && { source }),
        },
      ];
    });
  return { ok: !diagnostics.some(({ severity }) => strict || severity === 'error'), root, diagnostics };
}

export function exitCodeOf({ ok, diagnostics }: Report): number {
  if (diagnostics.some(({ code }) => CATALOGUE[code].level === 'usage')) return 2;
  return ok ? 0 : 1;
}
