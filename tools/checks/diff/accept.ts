import { KINDS } from '../../compile/kinds.js';
import { type Finding, finding, wholeFile } from '../../diagnostics/diagnostic.js';
import { nearest, quote } from '../../diagnostics/wording.js';
import type { RuleChange } from './diff.js';

/** Marks the breaks and alerts of the named definitions as accepted, and reports each name that has none. */
export function acceptChanges(
  changes: readonly RuleChange[],
  names: readonly string[],
): { changes: RuleChange[]; findings: Finding[] } {
  const grave = changes.filter(isGrave);
  // A renamed definition answers to both of its names.
  const aliases = new Map(
    changes.flatMap(({ definition, renamed }) =>
      renamed && KINDS.some(({ name }) => name === renamed.kind) ? [[renamed.from, definition]] : [],
    ),
  );
  const accepted = new Set(names.map((name) => aliases.get(name) ?? name));
  const affected = new Set(grave.flatMap(({ definition, alsoIn = [] }) => [definition, ...alsoIn]));
  return {
    changes: changes.map((change) =>
      isGrave(change) && accepted.has(change.definition) ? { ...change, accepted: true } : change,
    ),
    findings: [...accepted].filter((name) => !affected.has(name)).map((name) => unused(name, affected)),
  };
}

function isGrave({ breaking, alert }: RuleChange): boolean {
  return breaking || alert !== undefined;
}

function unused(name: string, affected: ReadonlySet<string>): Finding {
  const meant = nearest(name, affected);
  return finding(
    'accept-unused',
    wholeFile(''),
    `\`--accept\` names ${quote(name)}, but no definition of that name has a breaking change or an alert`,
    meant ? `did you mean ${quote(meant)}?` : 'remove the name, or it will let a later break through.',
  );
}
