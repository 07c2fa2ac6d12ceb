import type { Counterpart } from '../../compile/matches.js';
import { type Finding, finding, type Place } from '../../diagnostics/diagnostic.js';
import { nearest, quote, quoteAll } from '../../diagnostics/wording.js';
import { type Comparable, describeCode, describeDocumented } from './documented.js';
import type { NamePair } from './names.js';

/** A definition, those that its `with` names, and where the code is. */
export interface Sides {
  readonly definition: Comparable;
  readonly others: readonly Comparable[];
  readonly matches: Counterpart;
  /** How a message names the code, if not by its line. */
  readonly codeTitle?: string;
  readonly codePlace: Place;
}

export interface Comparison {
  /** How many names or moves both sides have. */
  readonly shared: number;
  readonly onlyInDocs: readonly string[];
  readonly onlyInCode: readonly string[];
  /** The columns that were compared, as `values` would list them. */
  readonly values: Readonly<Record<string, string>>;
  readonly findings: readonly Finding[];
}

export interface Placed {
  readonly name: string;
  readonly place: Place;
}

/** Reports what only one side has. `noun` says what the names are, if they are more than names. */
export function reportMissing(
  sides: Sides,
  onlyInDocs: readonly Placed[],
  onlyInCode: readonly Placed[],
  noun?: string,
): Finding[] {
  const { definition, others, matches, codePlace, codeTitle = describeCode(codePlace) } = sides;
  const report = (
    { name, place }: Placed,
    here: string,
    there: string,
    rivals: readonly Placed[],
  ): Finding => {
    const meant = noun
      ? undefined
      : nearest(
          name,
          rivals.slice(0, 100).map((rival) => rival.name),
        );
    const subject = noun === 'move' ? `the move ${name}` : noun ? `the ${noun} ${quote(name)}` : quote(name);
    const help = meant
      ? `it may be ${quote(meant)} there: spell them alike.`
      : 'add it there, remove it here, or list it under `ignore` in `matches`.';
    return finding('code-drift', place, `${subject} is in ${here}, but not in ${there}`, help);
  };
  const tables = [definition, ...others].map((one) => describeDocumented(one, one.place)).join(' or ');
  const ownerOf = ({ file, line }: Place): Comparable =>
    [definition, ...others]
      .filter(({ place }) => place.file === file && place.line <= line)
      .sort((left, right) => right.place.line - left.place.line)[0] ?? definition;
  return [
    ...onlyInDocs.map((one) =>
      report(one, describeDocumented(ownerOf(one.place), one.place), codeTitle, onlyInCode),
    ),
    ...(matches.subset
      ? []
      : onlyInCode.map((one) => report(one, describeCode(one.place), tables, onlyInDocs))),
  ];
}

/** `On Hold` against `on_hold` is one habit, and reporting each name and each move would bury any real difference. */
export function reportSpelling(
  { definition, matches, codePlace, codeTitle = describeCode(codePlace) }: Sides,
  pairs: readonly NamePair<Placed, Placed>[],
): Finding[] {
  const respelt = matches.names === 'loose' ? [] : pairs.filter(({ how }) => how === 'respelt');
  const [first] = respelt;
  if (!first) return [];
  const namesOn = (side: 'documented' | 'coded'): string =>
    quoteAll([...new Set(respelt.map((pair) => pair[side].name))]);
  const message = `${describeDocumented(definition, definition.place)} has ${namesOn('documented')}, where ${codeTitle} has ${namesOn('coded')}`;
  return [
    finding(
      'code-drift',
      first.documented.place,
      message,
      'spell them alike, or set `names: loose` in `matches`.',
    ),
  ];
}
