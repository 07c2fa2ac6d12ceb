import { finding, type Result, wholeFile } from '../../../../diagnostics/diagnostic.js';
import { quote, suggest } from '../../../../diagnostics/wording.js';
import type { Item } from '../backlog/item.js';
import type { Planning } from '../plan/planning.js';

/** The first item of the plan's order that can be claimed. `surface` narrows it to one execution surface. */
export function findNext({ assessments, rules }: Planning, surface: string | undefined): Result<Item> {
  const fault = (code: 'usage-invalid' | 'nothing-free', message: string, help: string): Result<Item> => ({
    findings: [finding(code, wholeFile(''), message, help)],
  });
  if (surface !== undefined && !rules.isRunnable.has(surface))
    return fault(
      'usage-invalid',
      `${quote(surface)} is not an execution surface`,
      suggest(surface, [...rules.isRunnable.keys()]),
    );
  const best = [...assessments.values()].find(
    ({ isClaimable, item }) =>
      isClaimable && (surface === undefined || item.payload?.fields.execution_surface === surface),
  );
  if (best) return { value: best.item };
  const message = `no item${surface === undefined ? '' : ` for ${quote(surface)}`} can be claimed now`;
  return fault('nothing-free', message, '`normark work plan` shows what each one waits for.');
}
