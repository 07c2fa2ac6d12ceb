import { type Finding, finding } from '../../diagnostics/diagnostic.js';
import { quoteAll } from '../../diagnostics/wording.js';
import type { CodeMember, MemberSet } from '../../source/members.js';
import { compareColumns } from './columns.js';
import { type Comparison, reportMissing, reportSpelling, type Sides } from './comparison.js';
import { type DocumentedMember, documentedMembers } from './documented.js';
import { ignoreTest, pairNames } from './names.js';
import { asDocumented } from './paths.js';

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
      asDocumented(set.members, documented, matches),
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

export function compareMembers(sides: Sides, coded: readonly CodeMember[]): Comparison {
  const { definition, others, matches } = sides;
  const isIgnored = ignoreTest(matches);
  const owners = new Map([definition, ...others].map((owner) => [owner, documentedMembers(owner)]));
  const paired = pairNames<DocumentedMember, CodeMember>(
    [...owners.values()].flat(),
    asDocumented(coded, [...owners.values()].flat(), matches),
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
      pairs.filter((pair) => own.has(pair.documented) && !pair.coded.isUnread),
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
      ...reportUnread(pairs.filter((pair) => pair.coded.isUnread).map(({ documented }) => documented)),
      ...columns.flatMap(({ findings }) => findings),
    ],
  };
}

function reportUnread(members: readonly DocumentedMember[]): Finding[] {
  const [first] = members;
  if (!first) return [];
  const message = `${quoteAll(members.map(({ name }) => name))} cannot be compared: the type that would have them is not read`;
  return [
    finding(
      'code-uncompared',
      first.place,
      message,
      'list them under `ignore` in `matches`, or give them a table of their own.',
    ),
  ];
}
