import { posix } from 'node:path';
import type { Definition, Model } from '../../compile/model.js';
import { projectPath } from '../../compile/project-path.js';
import type { Locate } from '../../data/read.js';
import { finding, type Place, type Result } from '../../diagnostics/diagnostic.js';
import { nearest, quote } from '../../diagnostics/wording.js';
import type { CodeMachine } from '../../source/code-machine.js';
import { type Address, addressOf, type CodeReader } from '../../source/exports.js';
import { languageOf } from '../../source/languages.js';
import { machineOf } from '../../source/machines.js';
import { findComputed, type Static } from '../../source/static.js';
import { guarded } from '../../source/unreadable.js';
import type { Pack } from '../pack/pack.js';
import { partOf } from './part.js';

/** What a region shows. */
export type Subject =
  | { readonly type: 'definition'; readonly definition: Definition }
  | { readonly type: 'pack'; readonly pack: Pack }
  | { readonly type: 'text'; readonly text: string; readonly language: string }
  | { readonly type: 'export'; readonly value: Static; readonly machine?: CodeMachine };

export interface Sources {
  readonly model: Model;
  readonly packs: readonly Pack[];
  readonly readFile: (file: string, at: () => Place) => Result<string> | undefined;
  readonly reader: CodeReader;
}

/** What a region asks for, which decides how its source is read. */
interface Request {
  readonly region: string;
  readonly as?: string;
  readonly part?: string;
}

/** Whether a source needs a parser: `FILE#NAME` does, and so may a whole file of data. */
export function isParsed(source: string): boolean {
  const { file, name } = addressOf(source);
  const language = languageOf(file);
  return name !== '' || (language !== undefined && !language.isProgram);
}

export function findSubject(request: Request, sources: Sources, locate: Locate): Result<Subject> {
  const { region: source, as, part } = request;
  const at = (): Place => locate(['region']);
  const definition = sources.model.definitions.get(source);
  const pack = sources.packs.find(({ name }) => name === source);
  const address = addressOf(source);
  if (part !== undefined && (definition || pack || address.name !== '')) {
    const help = 'name the file alone in `region`, or remove `part`.';
    return { findings: [finding('region-invalid', locate(['part'], 'key'), 'only a file has parts', help)] };
  }
  if (definition) return { value: { type: 'definition', definition } };
  if (pack) return { value: { type: 'pack', pack } };
  if (address.name !== '') return findDeclared(address, as, sources, at);
  const text = sources.readFile(projectPath(source), at) ?? missing(source, sources, at);
  if ('findings' in text) return text;
  if (part === undefined && (as ?? 'code') !== 'code' && isParsed(source))
    return findDeclared(address, as, sources, at);
  const shown = part === undefined ? text : partOf(address.file, text.value, part, () => locate(['part']));
  return 'findings' in shown
    ? shown
    : { value: { type: 'text', text: shown.value, language: fenceLanguageOf(source) } };
}

function fenceLanguageOf(file: string): string {
  return posix
    .extname(file)
    .slice(1)
    .toLowerCase()
    .replace(/[^\w+-]/g, '');
}

function findDeclared(
  address: Address,
  as: string | undefined,
  { reader }: Sources,
  at: () => Place,
): Result<Subject> {
  const found = reader.find(address, at);
  if ('findings' in found) return found;
  if (as === 'code')
    return { value: { type: 'text', text: found.value.code, language: fenceLanguageOf(address.file) } };
  const read = found.value.read();
  if ('findings' in read) return read;
  const { value } = read;
  const machine = guarded(address.file, () => machineOf(value));
  if ('value' in machine && machine.value)
    return { value: { type: 'export', value, machine: machine.value } };
  const faults = 'findings' in machine ? machine.findings : [findComputed(value) ?? []].flat();
  const hasNoRows = value.shape === 'list' && value.items.every(({ shape }) => shape === 'computed');
  const needsAll = as === 'diagram' || as === 'matrix' || hasNoRows;
  return needsAll && faults.length > 0 ? { findings: faults } : { value: { type: 'export', value } };
}

function missing(source: string, sources: Sources, at: () => Place): Result<never> {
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
