import { posix } from 'node:path';
import type { Definition, Model } from '../../compile/model.js';
import { projectPath } from '../../compile/project-path.js';
import { readData } from '../../data/read.js';
import { fileSource } from '../../data/source.js';
import { finding, type Place, type Result, wholeFile } from '../../diagnostics/diagnostic.js';
import { nearest, quote } from '../../diagnostics/wording.js';
import type { FindExport } from '../../source/exports.js';
import type { ReadFile } from '../../source/lookup.js';
import { type Static, toStatic } from '../../source/static.js';
import type { Pack } from '../pack/pack.js';

/** What a region shows. */
export type Subject =
  | { readonly type: 'definition'; readonly definition: Definition }
  | { readonly type: 'pack'; readonly pack: Pack }
  | { readonly type: 'text'; readonly text: string; readonly language: string }
  | { readonly type: 'export'; readonly value: Static };

export interface Sources {
  readonly model: Model;
  readonly packs: readonly Pack[];
  readonly readFile: (file: string, at: () => Place) => ReturnType<ReadFile>;
  readonly findExport: FindExport;
}

export function splitExport(source: string): { file: string; name: string } | undefined {
  const [, file, name] = /^(.+)#([^#/]+)$/s.exec(source) ?? [];
  return file === undefined || name === undefined
    ? undefined
    : { file: projectPath(file), name: name.trim() };
}

/** What a region asks for, which decides how much of its source must be readable. */
interface Request {
  readonly as?: string;
  readonly columns?: readonly string[];
}

export function findSubject(
  source: string,
  request: Request,
  sources: Sources,
  at: () => Place,
): Result<Subject> {
  const definition = sources.model.definitions.get(source);
  if (definition) return { value: { type: 'definition', definition } };
  const pack = sources.packs.find(({ name }) => name === source);
  if (pack) return { value: { type: 'pack', pack } };
  const exported = splitExport(source);
  return exported
    ? findExported(exported.file, exported.name, request, sources, at)
    : findFile(source, (request.as ?? 'code') === 'code', sources, at);
}

function languageOf(file: string): string {
  return posix
    .extname(file)
    .slice(1)
    .toLowerCase()
    .replace(/[^\w+-]/g, '');
}

function findExported(
  file: string,
  name: string,
  { as, columns }: Request,
  sources: Sources,
  at: () => Place,
): Result<Subject> {
  const found = sources.findExport(file, name, at);
  if ('findings' in found) return found;
  if (as === 'code') return { value: { type: 'text', text: found.value.code, language: languageOf(file) } };
  const read = found.value.read(columns);
  return 'findings' in read ? read : { value: { type: 'export', value: read.value } };
}

function findFile(source: string, isCode: boolean, sources: Sources, at: () => Place): Result<Subject> {
  const text = sources.readFile(projectPath(source), at);
  if (text && 'findings' in text) return text;
  if (text && !isCode && /\.(?:json|ya?ml)$/i.test(source))
    return readDataFile(projectPath(source), text.value);
  if (text) return { value: { type: 'text', text: text.value, language: languageOf(source) } };
  const meant = nearest(source, [
    ...sources.model.definitions.keys(),
    ...sources.packs.map(({ name }) => name),
  ]);
  const help = meant
    ? `did you mean ${quote(meant)}?`
    : 'name a file, not a folder, by its path from the configuration; under `--staged` it must be staged. An export is `FILE#NAME`.';
  return {
    findings: [
      finding('source-missing', at(), `no definition, pack or file is named ${quote(source)}`, help),
    ],
  };
}

function readDataFile(file: string, text: string): Result<Subject> {
  const reading = readData(fileSource(file, text));
  if ('value' in reading)
    return { value: { type: 'export', value: toStatic(reading.value, wholeFile(file)) } };
  return reading;
}
