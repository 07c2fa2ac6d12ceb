import { type Finding, finding, wholeFile } from '../../../../diagnostics/diagnostic.js';
import type { Backlog } from '../backlog/backlog.js';
import { type Item, soundPayload } from '../backlog/item.js';
import { progressOf } from '../backlog/targets.js';
import { type IssueReference, referencesIn } from '../export/reference.js';
import { dependenciesIn } from './prose.js';

/** Unfinished work that the issue's text, or its holder's blocker, names and that the planner knows nothing of. */
export function lintProse(item: Item, backlog: Backlog): Finding[] {
  const { id, issue, holdups } = item;
  const payload = soundPayload(item);
  if (!payload) return [];
  const inText = dependenciesIn(issue.body);
  if (inText.length + holdups.length === 0) return [];
  const mentions = [
    ...inText.map((mention) => ({ ...mention, where: 'its text' })),
    ...holdups
      .flatMap(({ kind, isHeld, text }) => (kind === 'blocker' && isHeld ? referencesIn(text) : []))
      .map((target) => ({ target, line: 1, where: 'its blocker' })),
  ];
  const idOf = (target: IssueReference): string => backlog.source.naming.idOf(target, issue);
  const known = new Set(
    [issue, ...payload.dependencies.map(({ target }) => target), ...issue.blockedBy].map(idOf),
  );
  return mentions.flatMap(({ target, line, where }) => {
    const other = idOf(target);
    if (known.has(other) || progressOf(backlog, target, issue) === 'complete') return [];
    known.add(other);
    const message = `${id} depends on ${other} only in ${where}, so the plan does not wait for it`;
    const help = `add \`{ kind: blocking, ref: "${other}" }\` to \`dependencies\`, or the same with \`informational\`.`;
    return finding('dependency-prose', { ...wholeFile(id), line }, message, help);
  });
}
