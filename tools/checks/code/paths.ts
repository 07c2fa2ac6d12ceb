import type { Counterpart } from '../../compile/matches.js';
import { type CodeMember, memberSetsOf } from '../../source/members.js';
import { orComputed } from '../../source/static.js';
import type { DocumentedMember } from './documented.js';
import { commonSteps, looseName } from './names.js';

/** Where a table has rows such as `site.url`, the members of `site` are compared as well, and it needs no row itself. */
function withInnerMembers(
  coded: readonly CodeMember[],
  documented: readonly DocumentedMember[],
): readonly CodeMember[] {
  const paths = documented
    .filter(({ name }) => name.includes('.'))
    .map(({ name }) => name.replaceAll('[]', '').split('.'));
  const outer = new Set(
    paths.flatMap((steps) =>
      steps.slice(1).map((_, index) => looseName(steps.slice(0, index + 1).join('.'))),
    ),
  );
  const listed = new Set(paths.map((steps) => looseName(steps.join('.'))));
  const countListed = (members: readonly CodeMember[]): number =>
    members.filter(({ name }) => listed.has(looseName(name))).length;
  const expand = (member: CodeMember): CodeMember[] => {
    const { name, place, readType, value } = member;
    if (!outer.has(looseName(name))) return [member];
    const owner = readType ? orComputed(place, readType) : value;
    if (!owner || owner.shape === 'scalar') return [member];
    if (owner.shape !== 'interface' && owner.shape !== 'object') {
      const within = documented.filter((row) =>
        row.name
          .split('.')
          .some((_, index, steps) => looseName(steps.slice(0, index).join('.')) === looseName(name)),
      );
      return [
        { ...member, isDispensable: true },
        ...within.map((row) => ({ name: row.name, place, isUnread: true })),
      ];
    }
    const sets = memberSetsOf(owner).map(({ members }) =>
      members.map((inner) => ({ ...inner, name: `${name}.${inner.name}` })),
    );
    const [inner = []] = sets.sort((left, right) => countListed(right) - countListed(left));
    return [{ ...member, isDispensable: true }, ...inner.flatMap(expand)];
  };
  return coded.flatMap(expand);
}

/** Under loose names, a table of `mail.host` and `mail.port` may be held to the type of `mail` itself. */
function underCommonPath(
  coded: readonly CodeMember[],
  documented: readonly DocumentedMember[],
): readonly CodeMember[] {
  const steps = commonSteps(documented.map(({ name }) => name));
  const [path, [first]] = [steps.join('.'), coded];
  const hasPaths = coded.some(
    ({ name }) =>
      looseName(name.split('.')[0] ?? '') === looseName(steps[0] ?? '') ||
      looseName(name).startsWith(looseName(path)),
  );
  if (path === '' || !first || hasPaths) return coded;
  return [
    { name: path, place: first.place, isDispensable: true },
    ...coded.map((member) => ({ ...member, name: `${path}.${member.name}` })),
  ];
}

/** The code's members under the names that the document would give them. */
export function asDocumented(
  coded: readonly CodeMember[],
  documented: readonly DocumentedMember[],
  { names }: Counterpart,
): readonly CodeMember[] {
  return withInnerMembers(names === 'loose' ? underCommonPath(coded, documented) : coded, documented);
}
