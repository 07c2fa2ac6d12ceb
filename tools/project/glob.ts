import { posix } from 'node:path';
import picomatch from 'picomatch';
import { leavesProject } from '../compile/project-path.js';
import { type Finding, finding, type Place, wholeFile } from '../diagnostics/diagnostic.js';
import { compareText } from '../diagnostics/order.js';
import { quote } from '../diagnostics/wording.js';
import { pathProblem, readProblem, type Snapshot } from './snapshot.js';
import { isFailure, SUBMODULE } from './stores/store.js';

export interface Match {
  readonly path: string;
  readonly real: string;
}

export interface Globs {
  /** One that starts with `!` takes files out again. */
  readonly patterns: readonly string[];
  /** Where a pattern was configured. A default has no place, and may match nothing. */
  readonly placeOf?: (index: number) => Place;
}

interface Walk {
  readonly snapshot: Snapshot;
  readonly pattern: string;
  readonly matches: (path: string) => boolean;
  readonly isExcluded: (path: string) => boolean;
  readonly found: Match[];
  readonly findings: Finding[];
}

/** A match, with the position of the first pattern that found it. */
export interface Ranked extends Match {
  readonly rank: number;
}

export interface Expansion {
  /** Each file once, in the order of their paths. */
  readonly matches: Ranked[];
  /** Each name that leads to one of them by a symbolic link. */
  readonly aliases: Match[];
  readonly findings: Finding[];
}

/** Why a file that a pattern meets is not taken, as help for a pattern that meets no other. */
export type Refuse = (match: Match, isNamed: boolean) => string | undefined;

/** Folders such as `app/(shop)` are common, so parentheses are literal unless they hold `|` or follow `!`. */
export function matcherOf(
  patterns: readonly string[],
  options: picomatch.PicomatchOptions,
): (path: string) => boolean {
  const matches = picomatch(patterns.map(escapeParentheses), options);
  return (path) => matches(path);
}

function escapeParentheses(pattern: string): string {
  return pattern.replace(/\\.|!\([^()]*\)|\([^()|]*\|[^()]*\)|[()]/g, (part) =>
    part.length === 1 ? `\\${part}` : part,
  );
}

function baseOf(pattern: string): string {
  const { base, isGlob } = picomatch.scan(escapeParentheses(pattern), { unescape: true });
  return isGlob ? base || '.' : posix.dirname(pattern);
}

export function exclusionsOf(patterns: readonly string[]): (path: string) => boolean {
  const negated = patterns.filter((pattern) => pattern.startsWith('!')).map((pattern) => pattern.slice(1));
  return negated.length > 0
    ? matcherOf(
        negated.flatMap((pattern) => [pattern, `${pattern}/**`]),
        { dot: true, nocase: true },
      )
    : () => false;
}

/**
 * Lists each matching file once, under its own name if that matches and else under a link's. Globbing goes
 * through the snapshot, so that the disk and git's index give the same answer.
 */
export function expandGlobs(
  snapshot: Snapshot,
  { patterns, placeOf }: Globs,
  isSkipped: (path: string) => boolean = () => false,
  refuse: Refuse = () => undefined,
): Expansion {
  const isNegated = exclusionsOf(patterns);
  const isExcluded = (path: string): boolean => isNegated(path) || isSkipped(path);
  const byReal = new Map<string, Ranked>();
  const aliases: Match[] = [];
  const findings: Finding[] = [];
  for (const [index, pattern] of patterns.entries()) {
    if (pattern.startsWith('!')) continue;
    const matches = matcherOf([pattern], { flags: 'is' });
    const walk: Walk = { snapshot, pattern, isExcluded, matches, found: [], findings: [] };
    search(walk);
    findings.push(...walk.findings);
    const refusals = walk.found.map((match) => refuse(match, match.path === pattern));
    const taken = walk.found.filter((_, position) => refusals[position] === undefined);
    if (placeOf && taken.length + walk.findings.length === 0)
      findings.push(unmatched(pattern, placeOf(index), snapshot, refusals[0]));
    aliases.push(...taken.filter(({ path, real }) => path !== real));
    for (const match of taken) {
      const earlier = byReal.get(match.real);
      if (!earlier || match.path === match.real)
        byReal.set(match.real, { ...match, rank: earlier?.rank ?? index });
    }
  }
  return {
    matches: [...byReal.values()].sort((left, right) => compareText(left.path, right.path)),
    aliases,
    findings,
  };
}

function unmatched(pattern: string, place: Place, snapshot: Snapshot, refusal?: string): Finding {
  if (refusal)
    return finding('glob-unmatched', place, `${quote(pattern)} matches no file that is read`, refusal);
  const isFolder = snapshot.resolve(pattern).type === 'folder';
  const help = isFolder
    ? `it names a folder: write a pattern such as ${quote(`${pattern}/**/*.md`)}.`
    : 'correct it; patterns start at the folder of the configuration, and never match outputs.';
  return finding('glob-unmatched', place, `${quote(pattern)} matches no file`, help);
}

function search(walk: Walk): void {
  const { snapshot, pattern } = walk;
  // A name such as `[id].md` is first of all itself.
  if (!pattern.includes('*') && snapshot.resolve(pattern).type === 'file') {
    visitFile(pattern, walk);
    return;
  }
  const base = baseOf(pattern);
  const depth = pattern.includes('**') ? Number.POSITIVE_INFINITY : pattern.split('/').length;
  const visited = new Set<string>();
  // Linked folders wait until the real ones are done, so that a folder is found under its own name first.
  const linked = [base];
  const visit = (folder: string): void => {
    for (const [path, type] of entriesOf(folder, visited, walk)) {
      const mayDescend = type !== 'file' && path.split('/').length < depth && isSearched(path, pattern);
      if (type === 'folder') mayDescend && visit(path);
      else if (mayDescend && leadsToFolder(path, snapshot)) linked.push(path);
      else if (walk.matches(path)) visitFile(path, walk);
    }
  };
  for (const folder of linked) visit(folder);
}

/** A link that cannot be followed may have been a folder of documents, unless its name says otherwise. */
function leadsToFolder(path: string, snapshot: Snapshot): boolean {
  const { type, real } = snapshot.resolve(path);
  return (
    type === 'folder' ||
    ((type === 'broken' || (type === 'missing' && leavesProject(real))) && posix.extname(path) === '')
  );
}

function isSearched(path: string, pattern: string): boolean {
  const name = posix.basename(path);
  return (
    name !== 'node_modules' && name !== '.git' && (!name.startsWith('.') || /(?:^|[/{,(|])\./.test(pattern))
  );
}

function entriesOf(
  folder: string,
  visited: Set<string>,
  { snapshot, isExcluded, findings }: Walk,
): [string, string][] {
  if (folder !== '.' && isExcluded(folder)) return [];
  const resolved = snapshot.resolve(folder);
  const problem = pathProblem(folder, resolved, () => wholeFile(folder));
  if (problem) findings.push(problem);
  if (problem || resolved.type !== 'folder' || visited.has(resolved.real)) return [];
  visited.add(resolved.real);
  const listing = snapshot.list(resolved.real);
  if (!isFailure(listing))
    return [...listing].map(([name, type]) => [folder === '.' ? name : `${folder}/${name}`, type]);
  if (listing !== SUBMODULE) findings.push(readProblem(folder, listing, 0));
  return [];
}

function visitFile(path: string, { snapshot, isExcluded, found, findings }: Walk): void {
  if (isExcluded(path)) return;
  const resolved = snapshot.resolve(path);
  const problem = pathProblem(path, resolved, () => wholeFile(path));
  if (problem) findings.push(problem);
  else if (resolved.type === 'file' && (resolved.real === path || !isExcluded(resolved.real)))
    found.push({ path, real: resolved.real });
}
