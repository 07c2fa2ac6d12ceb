import type { Finding } from '../../../diagnostics/diagnostic.js';
import type { Workspace } from '../../../project/load.js';
import { findDefaultsFaults } from '../core/payload/defaults.js';
import { builtInRules } from '../core/rules/built-in.js';

export function checkDefaults({ work, locate }: Workspace['config'], rules = builtInRules()): Finding[] {
  if (!work.defaults) return [];
  return findDefaultsFaults(work.defaults, rules, (path, part) =>
    locate(['work', 'defaults', ...path], part),
  );
}
