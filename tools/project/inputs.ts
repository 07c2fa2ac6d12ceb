import { leavesProject } from '../compile/project-path.js';
import { type Finding, finding } from '../diagnostics/diagnostic.js';
import { compareText } from '../diagnostics/order.js';
import { EXTENSION_HELP, isMarkdown } from '../markdown/dialect.js';
import { type Config, DEFAULT_DOCS } from './config.js';
import { exclusionsOf, expandGlobs, type Globs, type Match, type Ranked, type Refuse } from './glob.js';
import type { Ownership } from './ownership.js';
import type { Snapshot } from './snapshot.js';
import type { Failure } from './stores/store.js';

export interface DocumentPaths {
  /** Each document once, in the order of their paths. */
  readonly documents: readonly Match[];
  /** Each pack's documents, under the paths by which it includes them and in its order. */
  readonly packs: readonly (readonly [name: string, matches: readonly Match[]])[];
  /** The names that lead to a document by a symbolic link. */
  readonly aliases: readonly Match[];
  readonly findings: readonly Finding[];
}

export function configuredGlobs(
  config: Config,
  key: 'docs' | 'fixtures',
  defaults: readonly string[],
): Globs {
  const patterns = config[key];
  return patterns ? { patterns, placeOf: (index) => config.locate([key, index]) } : { patterns: defaults };
}

/** The documents are those of `docs`, and any others that a pack includes or `define` names. */
export function findDocuments(
  snapshot: Snapshot,
  config: Config,
  ownership: Ownership,
  defined: readonly string[],
): DocumentPaths {
  const globs = configuredGlobs(config, 'docs', DEFAULT_DOCS);
  const isNegated = exclusionsOf(globs.patterns);
  // A link to a picture, or one that git ignores, is no fault of the project's if it cannot be followed.
  const isForeignLink = (path: string): boolean => {
    const { type, real } = snapshot.resolve(path);
    if (type !== 'broken' && !leavesProject(real)) return false;
    return (type === 'file' && !isMarkdown(path)) || snapshot.isIgnored(path);
  };
  const isSkipped = (path: string): boolean =>
    isNegated(path) || ownership.isOutput(path) || isForeignLink(path);
  const refuse: Refuse = ({ path, real }, isNamed) => {
    // A pattern such as `docs/**` also meets pictures.
    if (!isMarkdown(path)) return EXTENSION_HELP;
    const isIgnored = !isNamed && (snapshot.isIgnored(path) || snapshot.isIgnored(real));
    return isIgnored ? `git ignores ${path}: to read it all the same, name it in full.` : undefined;
  };
  const main = expandGlobs(snapshot, globs, isSkipped, refuse);
  const packs = Object.entries(config.packs).map(([name, { include }]) => {
    const placeOf = (index: number) => config.locate(['packs', name, 'include', index]);
    return { name, ...expandGlobs(snapshot, { patterns: include, placeOf }, isSkipped, refuse) };
  });
  const named = defined
    .filter(
      (path) =>
        leavesProject(path) ||
        (!['missing', 'folder'].includes(snapshot.resolve(path).type) && !ownership.isOutput(path)),
    )
    .map((path) => ({ path, real: leavesProject(path) ? path : snapshot.resolve(path).real }));

  const byReal = new Map(
    [...named, ...packs.flatMap(({ matches }) => matches), ...main.matches].map((match) => [
      match.real,
      match,
    ]),
  );
  const findings = [main, ...packs].flatMap((expansion) => expansion.findings);
  if (byReal.size === 0 && findings.length === 0) {
    const help = `put Markdown where ${globs.patterns.join(' or ')} finds it, or set \`docs\`.`;
    findings.push(finding('documents-missing', config.locate([]), 'the project has no documents', help));
  }
  const isPublished = packs.some(({ name, matches }) =>
    matches.some(({ path }) => !config.packs[name]?.include.includes(path)),
  );
  if (snapshot.ignoreFailure) findings.push(ignoredUnknown(snapshot.ignoreFailure, isPublished, config));
  const documents = [...byReal.values()]
    .map(withoutRank)
    .sort((left, right) => compareText(left.path, right.path));
  return {
    documents,
    packs: packs.map(({ name, matches }) => [name, matches.toSorted(compareInPack).map(withoutRank)]),
    aliases: [...[main, ...packs].flatMap(({ aliases }) => aliases), ...named].filter(
      ({ path, real }) => path !== real,
    ),
    findings,
  };
}

/** An ignored page is often private, so no pack is made from a pattern that may have met one. */
function ignoredUnknown({ failure }: Failure, isPublished: boolean, config: Config): Finding {
  const message = `git cannot say which files it ignores: ${failure}`;
  const remedy = 'make `git status` work in this folder';
  const [code, help] = isPublished
    ? ([
        'git-failed',
        `${remedy}, or name each page of a pack in full. Else a private page could get into one.`,
      ] as const)
    : (['ignored-unknown', `${remedy}. Until then, ignored pages are read like any other.`] as const);
  return finding(code, config.locate([]), message, help);
}

function withoutRank({ path, real }: Match): Match {
  return { path, real };
}

function compareInPack(left: Ranked, right: Ranked): number {
  return left.rank - right.rank || compareText(naturalKey(left.path), naturalKey(right.path));
}

/** Puts `2` before `10`, `a` before `B`, and `a.md` before both `a/b.md` and `a-b.md`. */
function naturalKey(path: string): string {
  return path
    .toLowerCase()
    .replace(/\.\w+$/, '')
    .replaceAll('/', '\0')
    .replace(/\d+/g, (digits) => digits.padStart(20, '0'));
}
