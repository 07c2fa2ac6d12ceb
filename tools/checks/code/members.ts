import { type CodeMember, type MemberSet, memberSetsOf } from '../../source/members.js';
import { orComputed } from '../../source/static.js';
import { compareColumns } from './columns.js';
import { type Comparison, reportMissing, reportSpelling, type Sides } from './comparison.js';
import { type DocumentedMember, documentedMembers } from './documented.js';
import { ignoreTest, looseName, pairNames } from './names.js';

/** Which of a declaration's sets of names the document means. Of an array, `isOrdered` takes the first that fits at all. */
export function chooseMembers(
  { definition, others, matches }: Sides,
  sets: readonly MemberSet[],
  isOrdered: boolean,
): readonly CodeMember[] | undefined {
  const documented = [definition, ...others].flatMap(documentedMembers);
  const fits = sets.map((set) => {
    const { pairs } = pairNames(
      documented,
      withInnerMembers(set.members, documented),
      matches.names === 'loose',
    );
    return {
      ...set,
      shared: new Set(pairs.map((pair) => pair.documented)).size,
      exact: pairs.filter(({ how }) => how === 'exact').length,
    };
  });
  // A label that fits better than the key would hide drift.
  if (isOrdered)
    return (fits.find(({ exact }) => exact > 0) ?? fits.find(({ shared }) => shared > 0) ?? fits[0])?.members;
  const outer = fits.filter(({ isInternal }) => !isInternal);
  const hasValueColumn = Object.values(matches.values ?? {}).includes('.');
  const meansNames =
    hasValueColumn ||
    (matches.names === 'loose' && outer.every(({ shared }) => shared * 2 < documented.length));
  return (meansNames ? fits : outer).sort(
    (left, right) => right.shared - left.shared || right.exact - left.exact,
  )[0]?.members;
}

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
    const owner = outer.has(looseName(name)) ? (readType ? orComputed(place, readType) : value) : undefined;
    if (owner?.shape !== 'interface' && owner?.shape !== 'object') return [member];
    const sets = memberSetsOf(owner).map(({ members }) =>
      members.map((inner) => ({ ...inner, name: `${name}.${inner.name}` })),
    );
    const [inner = []] = sets.sort((left, right) => countListed(right) - countListed(left));
    return [{ ...member, isDispensable: true }, ...inner.flatMap(expand)];
  };
  return coded.flatMap(expand);
}

export function compareMembers(sides: Sides, coded: readonly CodeMember[]): Comparison {
  const { definition, others, matches } = sides;
  const isIgnored = ignoreTest(matches);
  const owners = new Map([definition, ...others].map((owner) => [owner, documentedMembers(owner)]));
  const paired = pairNames<DocumentedMember, CodeMember>(
    [...owners.values()].flat(),
    withInnerMembers(coded, [...owners.values()].flat()),
    matches.names === 'loose',
  );
  const pairs = paired.pairs.filter(
    (pair) => !isIgnored(pair.documented.name) && !isIgnored(pair.coded.name),
  );
  const onlyInDocs = paired.onlyDocumented.filter(({ name }) => !isIgnored(name));
  const onlyInCode = paired.onlyCoded.filter(({ name, isDispensable }) => !isIgnored(name) && !isDispensable);
  const columns = [...owners].map(([owner, members]) => {
    const own = new Set(members);
    return compareColumns(
      owner,
      matches,
      pairs.filter(({ documented }) => own.has(documented)),
    );
  });
  return {
    shared: new Set(pairs.map(({ documented }) => documented)).size,
    onlyInDocs: onlyInDocs.map(({ name }) => name),
    onlyInCode: onlyInCode.map(({ name }) => name),
    values: Object.fromEntries(
      columns.flatMap(({ mirrors }) => mirrors.map(({ header, property }) => [header, property])),
    ),
    findings: [
      ...reportSpelling(sides, pairs),
      ...reportMissing(sides, onlyInDocs, onlyInCode),
      ...columns.flatMap(({ findings }) => findings),
    ],
  };
}
