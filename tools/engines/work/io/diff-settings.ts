import { added, changed, code, type Difference, removed } from '../../../checks/diff/change.js';
import { compareData } from '../../../checks/diff/data.js';
import type { RuleChange } from '../../../checks/diff/diff.js';
import { weakening } from '../../../checks/diff/gates.js';
import { pairUp } from '../../../checks/pairing.js';
import type { DataDefinition } from '../../../compile/model.js';
import type { Config } from '../../../project/config.js';
import { foldLogin } from '../core/export/fields.js';

/** Who may approve, who is trusted and what a payload may leave out are rules too, though no document holds them. */
export function compareSettings(before: Config, after: Config): RuleChange[] {
  const differences = {
    // The first owners open no gate: until then, nothing could be approved.
    owners: compareLogins(before, after, 'owners', 'an owner', before.work.owners.length > 0),
    trusted: compareTrusted(before, after),
    defaults: compareData(defaultsOf(before), defaultsOf(after)),
  };
  return Object.entries(differences).flatMap(([key, listed]) =>
    listed.map(({ at, ...difference }) => {
      const { file } = difference.type === 'removed' ? before : after;
      return { definition: `work.${key}`, ...difference, file, line: at.line };
    }),
  );
}

function compareLogins(
  before: Config,
  after: Config,
  key: 'owners' | 'trusted',
  role: string,
  isGate: boolean,
): Difference[] {
  const loginsOf = ({ work }: Config): string[] => [...new Set(work[key]?.map(foldLogin))];
  const { gone, fresh } = pairUp(loginsOf(before), loginsOf(after), String);
  return [
    ...gone.map((login) =>
      removed(before.locate(['work', key], 'key'), `${code(login)} is no longer ${role}`),
    ),
    ...fresh.map((login) =>
      weakening(added(after.locate(['work', key], 'key'), `${code(login)} is now ${role}`), isGate),
    ),
  ];
}

function compareTrusted(before: Config, after: Config): Difference[] {
  const [old, fresh] = [before.work.trusted, after.work.trusted];
  if (old && fresh) return compareLogins(before, after, 'trusted', 'trusted', true);
  if (fresh)
    return [
      changed(
        after.locate(['work', 'trusted'], 'key'),
        "it is now set, so an outsider's payload needs approval",
      ),
    ];
  const message = "it is no longer set, so an outsider's payload needs no approval";
  return old
    ? [weakening(removed(before.locate(['work', 'trusted'], 'key'), message, old.length > 0), true)]
    : [];
}

function defaultsOf({ work, locate }: Config): DataDefinition {
  return {
    kind: 'data',
    name: 'defaults',
    place: locate(['work', 'defaults'], 'key'),
    value: work.defaults ?? {},
  };
}
