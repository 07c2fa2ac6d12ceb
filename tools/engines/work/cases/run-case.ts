import type { Locate } from '../../../data/read.js';
import { readSettings } from '../../../data/settings.js';
import type { Mapping, Path } from '../../../data/source.js';
import { type Finding, finding, type Result, severityOf } from '../../../diagnostics/diagnostic.js';
import { quote, quoteAll } from '../../../diagnostics/wording.js';
import { lint } from '../core/explain/lint.js';
import { entryOf, listingOf } from '../core/plan/plan.js';
import type { Planning } from '../core/plan/planning.js';
import { builtInRules } from '../core/rules/built-in.js';
import type { Rules } from '../core/rules/rules.js';
import { CasePlayer } from './case-player.js';
import { WORK_CASE, type WorkCase } from './schema.js';

/** One thing that a case states, and what came about. */
interface CaseComparison {
  readonly path: Path;
  readonly what: string;
  readonly expected: readonly string[] | undefined;
  readonly actual: readonly string[];
  readonly causes?: readonly Finding[];
}

export function runCase(
  written: Mapping,
  locate: Locate,
  workRules: Result<Rules> = { value: builtInRules() },
): readonly Finding[] {
  const settings = readSettings(WORK_CASE, written, locate, 'fixture-invalid');
  if ('findings' in settings) return settings.findings;
  // Rules that cannot be used have been reported, and would fail every case.
  if ('findings' in workRules) return [];
  const { name, steps } = settings.value;
  const player = new CasePlayer(settings.value, workRules.value);
  for (const [index, step] of steps.entries()) {
    const outcome = player.perform(step);
    if ('findings' in outcome) return invalid(outcome.findings, locate);
    const { findings, missing, gates } = outcome.value;
    const [path, what] = [['steps'], `step ${index + 1} (${step.do.join(' ')})`];
    const failures = judge(name, locate, [
      { path, what, ...codesIn(findings, step.expect) },
      {
        path,
        what: `the missing evidence of ${what}`,
        expected: step.missing?.toSorted(),
        actual: missing.toSorted(),
      },
      { path, what: `the gates of ${what}`, expected: step.gates?.toSorted(), actual: gates.toSorted() },
    ]);
    if (failures.length > 0) return failures.slice(0, 1);
  }
  const planned = player.plan();
  return 'findings' in planned
    ? invalid(planned.findings, locate)
    : judge(name, locate, endOf(settings.value, planned.value));
}

function invalid(faults: readonly Finding[], locate: Locate): Finding[] {
  return faults.map(({ message, help }) => finding('fixture-invalid', locate([]), message, help));
}

function codesIn(
  findings: readonly Finding[],
  expected: readonly string[],
): Omit<CaseComparison, 'path' | 'what'> {
  const causes = findings.filter(({ code }) => severityOf(code, {}) === 'error');
  const codes = [...new Set(causes.map(({ code }) => code))].sort();
  return { expected: expected.toSorted(), actual: codes.length > 0 ? codes : ['ok'], causes };
}

function endOf({ lanes, classes, states, expect }: WorkCase, planning: Planning): CaseComparison[] {
  const items = [...planning.assessments.values()].map(({ item }) => item);
  items.push(...[...planning.items.values()].filter(({ isOpen }) => !isOpen));
  const idOf = (typed: string): string => (typed.includes('#') ? typed : `#${typed}`);
  const each = (
    key: string,
    field: 'class' | 'state',
    stated: Readonly<Record<string, string>>,
  ): CaseComparison[] =>
    Object.entries(stated).map(([id, value]) => ({
      path: [key, id],
      what: `the ${field} of ${idOf(id)}`,
      expected: [value],
      actual: items.flatMap((item) => (item.id === idOf(id) ? (entryOf(item, planning)[field] ?? []) : [])),
    }));
  return [
    ...Object.entries(lanes).map(([lane, ids]) => ({
      path: ['lanes', lane],
      what: `the list ${quote(lane)}`,
      expected: ids.map(idOf),
      actual: items.flatMap((item) => (listingOf(item, planning) === lane ? item.id : [])),
    })),
    ...each('classes', 'class', classes),
    ...each('states', 'state', states),
    { path: ['expect'], what: '`work lint`', ...codesIn(lint(planning), expect) },
  ];
}

function judge(name: string, locate: Locate, comparisons: readonly CaseComparison[]): Finding[] {
  return comparisons.flatMap(({ path, what, expected, actual, causes = [] }) => {
    if (!expected || expected.join('\n') === actual.join('\n')) return [];
    const cause = causes.find(({ code }) => !expected.includes(code));
    const told = `${quoteAll(expected) || 'nothing'} from ${what}, but got ${quoteAll(actual) || 'nothing'}`;
    const help = 'correct the rule or, if it was changed on purpose, the case.';
    return finding(
      'fixture-failed',
      locate(path),
      `${quote(name)} expects ${told}${cause ? `: ${cause.message}` : ''}`,
      help,
    );
  });
}
