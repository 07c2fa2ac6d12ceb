import { posix } from 'node:path';
import type { Candidate } from '../../checks/discover/candidates.js';
import { looseNames, type Offer } from '../../checks/discover/offers.js';
import { isBeneath } from '../../compile/project-path.js';
import { groupBy } from '../../data/group.js';
import { isFatal } from '../../diagnostics/diagnostic.js';
import { FILE_BYTES } from '../../diagnostics/limits.js';
import { type Environment, mayReadVariables, readEnvironment } from '../../source/environment.js';
import type { CodeReader } from '../../source/exports.js';
import { languageOf } from '../../source/languages.js';
import { isVariableName } from '../../source/variables.js';
import { exclusionsOf, matcherOf } from '../glob.js';
import type { Snapshot } from '../snapshot.js';
import { handWrittenText, type ProjectFiles, SKIPPED_CODE } from './files.js';

const SKIPPING = SKIPPED_CODE.map((pattern) => ({ pattern, excludes: exclusionsOf([pattern]) }));

function listsVariables({ kind, written }: Candidate): boolean {
  return (
    kind !== 'machine' &&
    written.filter((name) => isVariableName(name) && name.includes('_')).length * 2 > written.length
  );
}

/** For each page that lists variables, the reads in the folders that read those. */
export function variableOffers(
  candidates: readonly Candidate[],
  files: ProjectFiles,
  snapshot: Snapshot,
  reader: CodeReader,
): Offer[] {
  const listings = candidates.filter(listsVariables);
  if (listings.length === 0) return [];
  const texts = new Map(
    files.code
      .filter((path) => languageOf(path)?.isProgram)
      .map((path) => [path, handWrittenText(snapshot, path)]),
  );
  const readers = [...texts].filter(([, text]) => text !== undefined && mayReadVariables(text));
  const skipped = [...files.skipped, ...[...texts.keys()].filter((path) => texts.get(path) === undefined)];
  const known = new Map<string, Environment>();
  const environmentOf = (path: string): Environment => {
    const environment = known.get(path) ?? readEnvironment(path, reader);
    known.set(path, environment);
    return environment;
  };

  return [...groupBy(listings, ({ document }) => document.file)].flatMap(([page, own]) => {
    const names = new Set(own.flatMap(({ written }) => written));
    // A class of settings never spells its variables out.
    const likely = readers.filter(
      ([, text = '']) =>
        /\bclass \w+\([^)]*Settings\b/.test(text) || [...names].some((name) => text.includes(name)),
    );
    const reads = likely
      .flatMap(([path]) => environmentOf(path).members)
      .filter(({ name }) => names.has(name));
    const [first] = reads;
    if (!first) return [];
    const patterns = patternsFor(reads.map(({ place }) => place.file));
    const isWithin = matcherOf(patterns, { flags: 'is' });
    const within = readers.map(([path]) => path).filter(isWithin);
    const unreadable = within.filter((path) => environmentOf(path).findings.some(isFatal));
    const members = within.flatMap((path) => environmentOf(path).members);
    const env = [...patterns, ...exclusionsFor([...skipped.filter(isWithin), ...unreadable], snapshot)];
    return { env, page, members, place: first.place, nameSets: [looseNames(members)] };
  });
}

function escapePattern(path: string): string {
  return path.replace(/[[\]{}]/g, '\\$&');
}

/** One pattern for each top folder, which reaches as deep as its files have in common. */
function patternsFor(paths: readonly string[]): string[] {
  const tops = new Set(paths.map((path) => (path.includes('/') ? path.slice(0, path.indexOf('/')) : '.')));
  return [...tops].sort().map((top) => {
    const own = paths.filter((path) => (top === '.' ? !path.includes('/') : isBeneath(path, top)));
    const endings = [...new Set(own.map((path) => posix.extname(path).slice(1)))].sort();
    const name = endings.length > 1 ? `*.{${endings.join()}}` : `*.${endings[0]}`;
    // A new variable may be read anywhere in a package, so the pattern goes no deeper than one.
    const packages = new Set(own.map((path) => path.split('/').slice(0, -1).slice(0, 2).join('/')));
    const folder =
      packages.size === 1 && /^(?:packages|apps|services|crates)$/.test(top) ? [...packages].join() : top;
    return top === '.' ? name : `${escapePattern(folder)}/**/${name}`;
  });
}

/** `check` must pass over what was passed over here. Only the files that read a variable need a pattern. */
function exclusionsFor(paths: readonly string[], snapshot: Snapshot): string[] {
  const exclusions = paths.flatMap((path) => {
    const read = snapshot.read(path, FILE_BYTES);
    if (read && 'value' in read && !mayReadVariables(read.value.text)) return [];
    return SKIPPING.find(({ excludes }) => excludes(path))?.pattern ?? `!${escapePattern(path)}`;
  });
  return [...new Set(exclusions)];
}
