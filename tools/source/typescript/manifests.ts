import { posix } from 'node:path';
import { parse } from 'jsonc-parser';
import { onceForEach } from '../../data/memory.js';
import { readData } from '../../data/read.js';
import { fileSource, isList, isMapping, type Mapping, type Value } from '../../data/source.js';
import type { Files } from '../language.js';

/** A tsconfig.json, package.json or pnpm-workspace.yaml. One that cannot be read leads to no import. */
export type ReadManifest = (file: string) => Mapping | undefined;

export function manifestReader(files: Files): ReadManifest {
  return onceForEach(files, (file: string) => readManifest(file, files));
}

function readManifest(file: string, files: Files): Mapping | undefined {
  const text = files.has(file) ? files.read(file) : undefined;
  if (!text || 'findings' in text) return undefined;
  const read = file.endsWith('.yaml') ? readData(fileSource(file, text.value)) : { value: parse(text.value) };
  return 'value' in read && isMapping(read.value) ? read.value : undefined;
}

export function textsIn(value: Value | undefined): string[] {
  return (isList(value) ? value : [value]).filter((item) => typeof item === 'string');
}

export function mappingIn(value: Value | undefined): Mapping {
  return isMapping(value) ? value : {};
}

/** The folders that hold a file, the nearest first. */
export function foldersAbove(file: string): string[] {
  const folder = posix.dirname(file);
  return folder === posix.dirname(folder) ? [folder] : [folder, ...foldersAbove(folder)];
}
