import { posix } from 'node:path';
import picomatch from 'picomatch';
import { type PathConditionsMap, resolveExports, resolveImports } from 'resolve-pkg-maps';
import { onceForEach } from '../../data/memory.js';
import type { Files } from '../language.js';
import { foldersAbove, mappingIn, type ReadManifest, textsIn } from './manifests.js';

const CONDITIONS = [['source'], ['types'], ['import'], ['require']];
const BUILD_FOLDER = /^(?:\.\/)?(?:dist|build|lib|out)(?:\/(?:esm|cjs|types))?\/(?:src\/)?/;

/** The paths that a specifier may mean among the workspace's own packages, the likeliest first. */
export type FindInWorkspace = (importer: string, specifier: string) => string[];

export function workspaceFinder(files: Files, readManifest: ReadManifest): FindInWorkspace {
  const packagesAt = onceForEach(files, (root: string) => listPackages(root, files, readManifest));
  return (importer, specifier) => {
    const folders = foldersAbove(importer);
    if (specifier.startsWith('#')) {
      const folder = folders.find((one) => readManifest(posix.join(one, 'package.json'))) ?? '.';
      const imports = readManifest(posix.join(folder, 'package.json'))?.imports as PathConditionsMap;
      return sourcesOf(
        folder,
        mapped((conditions) => resolveImports(imports, specifier, conditions)),
      );
    }
    const [, name, subpath = ''] = /^((?:@[^/]+\/)?[^/]+)\/?(.*)$/.exec(specifier) ?? [];
    const folder = folders.map((root) => packagesAt(root).get(name)).find(Boolean);
    if (folder === undefined) return [];
    const { exports, source, types, main } = readManifest(posix.join(folder, 'package.json')) ?? {};
    const plain =
      subpath === '' ? [...textsIn([source ?? null, types ?? null, main ?? null]), 'index'] : [subpath];
    const targets = exports
      ? mapped((conditions) => resolveExports(exports as PathConditionsMap, subpath, conditions))
      : plain;
    return sourcesOf(folder, targets);
  };
}

function mapped(resolve: (conditions: readonly string[]) => string[]): string[] {
  return CONDITIONS.flatMap((conditions) => {
    try {
      return resolve(conditions);
    } catch {
      // The library throws where a map has no such entry.
      return [];
    }
  });
}

/** A manifest names built files, which may be stale or absent, so their sources come first. */
function sourcesOf(folder: string, targets: readonly string[]): string[] {
  const sources = targets.map((target) =>
    target.replace(BUILD_FOLDER, 'src/').replace(/\.d\.([cm]?)ts$/, '.$1js'),
  );
  return [...sources, ...targets].map((target) => posix.join(folder, target));
}

/** Each package's folder, by its name. */
function listPackages(root: string, files: Files, readManifest: ReadManifest): Map<unknown, string> {
  const { workspaces } = readManifest(posix.join(root, 'package.json')) ?? {};
  const lists = [
    workspaces,
    mappingIn(workspaces).packages,
    readManifest(posix.join(root, 'pnpm-workspace.yaml'))?.packages,
  ];
  const patterns = lists.flatMap(textsIn).filter((pattern) => !pattern.startsWith('!'));
  const folders = patterns.flatMap((pattern) => expand(root, pattern.split('/').filter(Boolean), files));
  files.preload(folders.map((folder) => posix.join(folder, 'package.json')));
  return new Map(
    [root, ...folders].map((folder) => [readManifest(posix.join(folder, 'package.json'))?.name, folder]),
  );
}

function expand(folder: string, [step, ...rest]: readonly string[], files: Files): string[] {
  if (step === undefined) return [folder];
  if (!step.includes('*')) return expand(posix.join(folder, step), rest, files);
  const isWanted = picomatch(step);
  const children = files.list(folder).filter((name) => name !== 'node_modules' && isWanted(name));
  return children.flatMap((name) => {
    const child = posix.join(folder, name);
    const goesDeeper = step === '**' && !files.has(posix.join(child, 'package.json'));
    return expand(child, goesDeeper ? [step, ...rest] : rest, files);
  });
}
