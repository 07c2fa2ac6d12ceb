import { posix } from 'node:path';
import { isList, type Mapping } from '../../data/source.js';
import type { Files } from '../language.js';
import { foldersAbove, manifestReader, mappingIn, type ReadManifest, textsIn } from './manifests.js';
import { type FindInWorkspace, workspaceFinder } from './workspace.js';

const ENDINGS = ['.ts', '.tsx', '.d.ts', '.js', '.jsx'];

/** What a tsconfig says of imports, with its folders counted from the project's root. */
interface PathSettings {
  readonly baseUrl?: string;
  readonly paths?: { readonly patterns: Mapping; readonly folder: string };
}

/** Finds the file that an import means, as the compiler would, but only within the project. */
export function importResolver(files: Files): (importer: string, specifier: string) => string | undefined {
  const readManifest = manifestReader(files);
  const findInWorkspace = workspaceFinder(files, readManifest);
  const pathsOf = (importer: string, specifier: string): string[] => {
    const config = foldersAbove(importer)
      .flatMap((folder) => ['tsconfig.json', 'jsconfig.json'].map((name) => posix.join(folder, name)))
      .find(readManifest);
    const settings = config ? readPathSettings(config, readManifest, findInWorkspace, new Set()) : {};
    return [...aliasedPaths(specifier, settings), ...findInWorkspace(importer, specifier)];
  };
  return (importer, specifier) =>
    (specifier.startsWith('.')
      ? [posix.join(posix.dirname(importer), specifier)]
      : pathsOf(importer, specifier)
    )
      .flatMap(spellingsOf)
      .find((file) => /\.[cm]?[jt]sx?$/.test(file) && files.has(file));
}

function spellingsOf(path: string): string[] {
  const sources = ['.$1ts', '.$1tsx', '.d.$1ts'].map((ending) => path.replace(/\.([cm]?)jsx?$/, ending));
  return [
    ...sources,
    path,
    ...[path, posix.join(path, 'index')].flatMap((stem) => ENDINGS.map((ending) => stem + ending)),
  ];
}

function readPathSettings(
  file: string,
  readManifest: ReadManifest,
  findInWorkspace: FindInWorkspace,
  seen: Set<string>,
): PathSettings {
  const config = seen.has(file) ? undefined : readManifest(file);
  seen.add(file);
  const folder = posix.dirname(file);
  // A solution file, such as Vite writes, leaves its options to the projects that it refers to.
  const referred = isList(config?.references) && !config.include ? config.references : [];
  const others = [...referred.flatMap((one) => textsIn(mappingIn(one).path)), ...textsIn(config?.extends)];
  const inherited = others
    .flatMap((other) => (other.startsWith('.') ? posix.join(folder, other) : findInWorkspace(file, other)))
    .map((path) => (path.endsWith('.json') ? path : `${path}.json`))
    .map((path) => readPathSettings(path, readManifest, findInWorkspace, seen));
  const { baseUrl, paths } = mappingIn(config?.compilerOptions);
  const own = {
    ...(typeof baseUrl === 'string' && { baseUrl: posix.join(folder, baseUrl) }),
    ...(paths !== undefined && { paths: { patterns: mappingIn(paths), folder } }),
  };
  return Object.assign({}, ...inherited, own);
}

/** An exact pattern wins, and then the one with the longest prefix. */
function aliasedPaths(specifier: string, { baseUrl, paths }: PathSettings): string[] {
  const fits = Object.entries(paths?.patterns ?? {}).flatMap(([pattern, targets]) => {
    const [prefix = '', suffix] = pattern.split('*');
    if (suffix === undefined)
      return pattern === specifier ? { rank: Number.MAX_SAFE_INTEGER, targets, star: '' } : [];
    const star = specifier.slice(prefix.length, specifier.length - suffix.length);
    return prefix + star + suffix === specifier ? { rank: prefix.length, targets, star } : [];
  });
  const [best] = fits.sort((left, right) => right.rank - left.rank);
  const aliased = textsIn(best?.targets).map((target) =>
    posix.join(baseUrl ?? paths?.folder ?? '.', target.split('*').join(best?.star)),
  );
  return baseUrl === undefined ? aliased : [...aliased, posix.join(baseUrl, specifier)];
}
