import type { Counterpart } from '../compile/matches.js';
import type { Model } from '../compile/model.js';
import type { Finding } from '../diagnostics/diagnostic.js';
import type { Environment } from '../source/environment.js';
import { addressOf, type CodeReader } from '../source/exports.js';
import { compareWithCode } from './code/compare.js';
import { type Comparable, isComparable } from './code/documented.js';
import { compareMembers } from './code/members.js';

/** A definition that has `matches`. */
export interface Matched {
  readonly definition: Comparable;
  readonly others: readonly Comparable[];
  readonly matches: Counterpart;
}

/** One whose own table, or a table in its `with`, is broken has had its finding. */
export function findMatched({ definitions, broken }: Model, among: readonly string[]): Matched[] {
  return among
    .flatMap((name) => definitions.get(name) ?? [])
    .filter(isComparable)
    .flatMap((definition) => {
      const { matches } = definition;
      const names = matches?.with ?? [];
      if (!matches || [definition.name, ...names].some((name) => broken.has(name))) return [];
      return {
        definition,
        matches,
        others: names.flatMap((name) => definitions.get(name) ?? []).filter(isComparable),
      };
    });
}

/** Compares a definition with the variables that the files of its `env` option read. */
export function compareWithEnvironment(
  matched: Matched,
  { members, findings }: Environment,
): readonly Finding[] {
  const sides = {
    ...matched,
    codePlace: matched.definition.place,
    codeTitle: `the code (${matched.matches.env?.join(', ')})`,
  };
  // With a file unread, a variable would seem to be missing from the code.
  return findings.some(({ code }) => code !== 'code-uncompared')
    ? findings
    : [...findings, ...compareMembers(sides, members).findings];
}

/** Compares a definition with the hand-written code that its `source` names. */
export function compareWithSource(matched: Matched, reader: CodeReader): readonly Finding[] {
  const { source = '', locate } = matched.matches;
  const found = reader.find(addressOf(source), () => locate(['source']));
  const read = 'findings' in found ? found : found.value.read();
  const compared =
    'findings' in read ? read : compareWithCode({ ...matched, codePlace: read.value.place }, read.value);
  return 'findings' in compared ? compared.findings : compared.value.findings;
}
