import type { Counterpart } from '../../compile/matches.js';
import { wordsOf } from '../../compile/names.js';
import { groupBy } from '../../data/group.js';
import { type Finding, finding } from '../../diagnostics/diagnostic.js';
import { quote, quoteAll, suggest } from '../../diagnostics/wording.js';
import { type CodeMember, propertiesOf, propertyOf } from '../../source/members.js';
import { literalOf, plainValue, type Static } from '../../source/static.js';
import { compareCell, type Verdict } from './cells.js';
import {
  type Comparable,
  type DocumentedMember,
  describeCode,
  describeDocumented,
  type Stated,
} from './documented.js';
import { looseName, type NamePair } from './names.js';

type Pair = NamePair<DocumentedMember, CodeMember>;

/** A column, and the property of the code that it mirrors. */
export interface Mirror {
  readonly header: string;
  readonly property: string;
  /** Nobody asked for it, so a difference is only a warning. */
  readonly isGuessed: boolean;
}

interface CellComparison extends Pair {
  readonly stated: Stated;
  readonly value: Static | 'none';
  readonly verdict: Verdict;
}

export function compareColumns(
  definition: Comparable,
  matches: Counterpart,
  pairs: readonly Pair[],
): { mirrors: Mirror[]; findings: Finding[] } {
  const rows = pairs.filter(({ how }) => how !== 'wildcard');
  const headers = [...new Set(rows.flatMap(({ documented }) => [...documented.cells.keys()]))];
  const properties = [...new Set(rows.flatMap(({ coded }) => propertiesOf(coded)))];
  const asked = Object.entries(matches.values ?? {}).map(([written, property]) => {
    const header =
      headers.find((one) => one === written) ?? headers.find((one) => looseName(one) === looseName(written));
    const isKnown =
      rows.some(({ coded }) => (propertyOf(coded, property) ?? 'none') !== 'none') ||
      properties.includes(property);
    if (header !== undefined && isKnown) return { header, property, isGuessed: false };
    return header === undefined
      ? finding(
          'column-missing',
          matches.locate(['values', written], 'key'),
          `${definition.name} has no column ${quote(written)} to compare`,
          suggest(written, headers),
        )
      : finding(
          'source-missing',
          matches.locate(['values', written]),
          `no member in the code has ${quote(property)}`,
          suggest(property, properties),
        );
  });
  const mirrors = matches.values
    ? asked.filter((one) => 'header' in one)
    : headers.flatMap((header) => guessMirror(header, properties, rows, definition.kind === 'schema') ?? []);
  const faults = rows.length > 0 ? asked.filter((one) => 'code' in one) : [];
  // A field that is required on one side only differs in its default as well.
  const reported = new Set<DocumentedMember>();
  const inOrder = mirrors.toSorted(
    (left, right) => Number(right.property === 'required') - Number(left.property === 'required'),
  );
  return {
    mirrors,
    findings: [...faults, ...inOrder.flatMap((mirror) => reportColumn(definition, mirror, rows, reported))],
  };
}

function compareCells(
  { header, property }: Omit<Mirror, 'isGuessed'>,
  rows: readonly Pair[],
): CellComparison[] {
  return rows.flatMap((pair) => {
    const stated = pair.documented.cells.get(header);
    const value = propertyOf(pair.coded, property);
    return stated && value ? { ...pair, stated, value, verdict: compareCell(stated, value) } : [];
  });
}

/** A column mirrors a property that it is named after or, failing that, one that at least half of its cells equal. */
function guessMirror(
  header: string,
  properties: readonly string[],
  rows: readonly Pair[],
  isSchema: boolean,
): Mirror | undefined {
  if (isSchema && rows.some(({ coded }) => coded.field))
    return { header, property: header === 'Required' ? 'required' : 'default', isGuessed: false };
  const words = wordsOf(header).join(' ').toLowerCase();
  const trait = /^default(?: value)?s?$/.test(words)
    ? 'default'
    : /^(?:is )?(?:required|mandatory)$/.test(words)
      ? 'required'
      : '';
  if (rows.some(({ coded }) => coded.field) && trait !== '')
    return { header, property: trait, isGuessed: true };
  const fits = properties.flatMap((property) => {
    const cells = compareCells({ header, property }, rows).filter(
      ({ value, coded }) => value !== 'none' && String(literalOf(value)) !== coded.name,
    );
    const same = cells.filter(({ verdict }) => verdict === 'same');
    const isNamesake =
      looseName(property) === looseName(header) ||
      (property === '.' && /^(?:default|value|code)\b/.test(words));
    const isPlain =
      cells.length > 0 &&
      cells.every(
        ({ value, verdict }) =>
          verdict !== 'unknown' && value !== 'none' && typeof literalOf(value) !== 'string',
      );
    // Any two columns of yes and no agree half of the time.
    const isTelling = same.some(
      ({ value }) => value !== 'none' && ![true, false, null, '', 0, 1].includes(literalOf(value) ?? 2),
    );
    const isEvident =
      (isNamesake && isPlain) ||
      ((isNamesake || isTelling) && same.length > 0 && same.length * 2 >= cells.length);
    return isEvident ? { property, score: same.length + Number(isNamesake) } : [];
  });
  const [best] = fits.sort((left, right) => right.score - left.score);
  return best && { header, property: best.property, isGuessed: true };
}

function reportColumn(
  definition: Comparable,
  mirror: Mirror,
  rows: readonly Pair[],
  reported: Set<DocumentedMember>,
): Finding[] {
  const cells = compareCells(mirror, rows).filter(
    ({ documented }) => mirror.property !== 'default' || !reported.has(documented),
  );
  // A guess is not worth a word where one side only leaves a default unsaid.
  const isOneSided = (cell: CellComparison): boolean =>
    lacksDefault(mirror, cell) ||
    (mirror.property === 'default' && compareCell(cell.stated, 'none') === 'same');
  const different = cells.filter(
    (cell) => cell.verdict === 'different' && !(mirror.isGuessed && isOneSided(cell)),
  );
  if (mirror.property === 'required') for (const { documented } of different) reported.add(documented);
  const unknown = cells.filter(({ verdict }) => verdict === 'unknown').map(({ documented }) => documented);
  const uncompared = mirror.isGuessed ? [] : [...new Set([...unknown, ...withoutFallback(mirror, rows)])];
  // A variable may be read in many places with one fallback.
  const distinct = groupBy(different, ({ coded, value }) =>
    JSON.stringify([coded.name, value === 'none' || plainValue(value)]),
  );
  return [
    ...[...distinct.values()].flatMap(([cell]) => (cell ? difference(definition, mirror, cell) : [])),
    ...notCompared(mirror, uncompared),
  ];
}

/** The program may apply the table's default further on, so this is never certain to be drift. */
function lacksDefault({ property }: Mirror, { value }: CellComparison): boolean {
  return property === 'default' && (value === 'none' || literalOf(value) === null);
}

/** The variables that have a default in the table, and a fallback at none of their reads. */
function withoutFallback({ header, property }: Mirror, rows: readonly Pair[]): DocumentedMember[] {
  const reads = groupBy(
    rows.filter(({ coded }) => coded.isVariable && property === 'default'),
    ({ documented }) => documented,
  );
  return [...reads].flatMap(([documented, pairs]) => {
    const stated = documented.cells.get(header);
    return stated &&
      compareCell(stated, 'none') !== 'same' &&
      pairs.every(({ coded }) => !coded.field?.default)
      ? documented
      : [];
  });
}

function difference(definition: Comparable, mirror: Mirror, cell: CellComparison): Finding {
  const { header, property, isGuessed } = mirror;
  const { coded, stated, value } = cell;
  const place = value === 'none' ? coded.place : value.place;
  const [inTable, inCode] = describeValues(mirror, cell);
  const message = `${quote(cell.documented.name)} ${inTable} in ${describeDocumented(definition, stated.place)}, but ${inCode} in ${describeCode(place)}`;
  const setting = `values: { ${JSON.stringify(header)}: ${JSON.stringify(property)} }`;
  const help = isGuessed
    ? `correct one of them. In \`matches\`, \`${setting}\` makes this an error, and \`values: {}\` compares names alone.`
    : 'correct one of them.';
  const found = finding('code-drift', stated.place, message, help, {
    related: [{ at: place, message: 'the code has it here' }],
  });
  return isGuessed || lacksDefault(mirror, cell) ? { ...found, isWarning: true } : found;
}

function describeValues(
  { header, property }: Mirror,
  { coded, stated, value }: CellComparison,
): [inTable: string, inCode: string] {
  const inTable = stated.text === '' ? `has no ${header}` : `has ${header} ${quote(stated.text)}`;
  if (value === 'none') return [inTable, 'none'];
  const plain = plainValue(value);
  if (property === 'required' && coded.field)
    return plain ? ['is optional', 'required'] : ['is required', 'optional'];
  return [inTable, quote(typeof plain === 'string' && plain !== '' ? plain : JSON.stringify(plain))];
}

function notCompared({ header }: Mirror, members: readonly DocumentedMember[]): Finding[] {
  const [first] = members;
  if (!first) return [];
  const message = `${header} is not compared for ${quoteAll(members.map(({ name }) => name))}: the table or the code gives no plain value`;
  const help =
    'write a literal on both sides, or list the columns to compare in `values`; `values: {}` compares names alone.';
  return [finding('code-uncompared', first.cells.get(header)?.place ?? first.place, message, help)];
}
