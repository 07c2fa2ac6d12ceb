import type { Workspace } from '../../../project/load.js';

export const WORK_RULES = 'docs/work-rules';

/** The preset's folder counts without the setting too: an edit there must never be ignored in silence. */
export function workRulesFolder({
  config,
  snapshot,
}: Pick<Workspace, 'config' | 'snapshot'>): string | undefined {
  return config.work.rules ?? (snapshot.resolve(WORK_RULES).type === 'folder' ? WORK_RULES : undefined);
}
