import { projectPath } from '../compile/project-path.js';
import { type Place, type Result, wholeFile } from '../diagnostics/diagnostic.js';
import { NESTING_LEVELS, nestedTooDeeply } from '../diagnostics/limits.js';
import { quote, suggest } from '../diagnostics/wording.js';
import type { Declared, Files, Language, OpenFile, SourceFile } from './language.js';
import { LANGUAGES, languageOf } from './languages.js';
import { childrenOf, entriesOf, needed, type Static } from './static.js';
import { guarded, refuse, Unreadable } from './unreadable.js';

/** A declaration in a file, whether or not the file exports it. */
export interface Export {
  /** As it is written. For a member, this is the whole declaration. */
  readonly code: string;
  /** The value may have computed parts. */
  read(): Result<Static>;
}

export interface Address {
  readonly file: string;
  /** A name, a name with members, or a JSON pointer. Empty for the whole file. */
  readonly name: string;
}

/** Reads code without running it. `at` is where the file was named. */
export interface CodeReader {
  open(file: string, at?: () => Place): Result<SourceFile>;
  find(address: Address, at: () => Place): Result<Export>;
}

/** `FILE`, `FILE#NAME` or `FILE#/POINTER`. A `#` in the name of a folder is part of the path. */
export function addressOf(source: string): Address {
  const [, file = source, name = ''] =
    /^(.+?\.\w+)#(\/.*)$/s.exec(source) ?? /^(.+)#([^#/]+)$/s.exec(source) ?? [];
  return { file: projectPath(file), name: name.trim() };
}

/** Loads the parsers that the `named` files need. */
export async function loadCodeReader(files: Files, named: readonly string[]): Promise<CodeReader> {
  const openers = new Map<Language | undefined, OpenFile>();
  for (const language of new Set(named.flatMap((file) => languageOf(file) ?? [])))
    openers.set(language, (await language.load()).opener(files));

  const open = (file: string, at: () => Place): SourceFile => {
    const opened = openers.get(languageOf(file))?.(file);
    if (opened) return opened;
    if (files.has(file)) {
      const help = `normark reads ${LANGUAGES.map(({ name }) => name).join(', ')} files. Compare any other in a test of your own, with \`normark inspect --format json\`.`;
      refuse(at(), `${file} is in no language that normark reads`, help);
    }
    const help = 'give its path from the configuration; under `--staged` it must be staged.';
    return refuse(at(), `there is no file ${file}`, help, 'source-missing');
  };
  return {
    open: (file, at = () => wholeFile(file)) => guarded(file, () => open(file, at)),
    find: (address, at) =>
      guarded(address.file, () => {
        const { code, read } = findDeclared(open(address.file, at), address, at);
        return { code, read: () => guarded(address.file, () => withinDepth(needed(read()))) };
      }),
  };
}

function findDeclared(opened: SourceFile, { file, name }: Address, at: () => Place): Declared {
  const steps = name.split('.');
  for (let taken = steps.length; taken > 0; taken -= 1) {
    const declared = opened.find(steps.slice(0, taken).join('.'));
    const descend = (value: Static, key: string): Static => memberNamed(value, key, name, at);
    if (declared)
      return { code: declared.code, read: () => steps.slice(taken).reduce(descend, declared.read()) };
  }
  const message = name === '' ? `nothing in ${file} is named` : `${file} does not declare ${quote(name)}`;
  const choices = suggest(name, opened.names);
  return refuse(
    at(),
    message,
    name === '' ? `write \`FILE#NAME\`, and ${choices}` : choices,
    'source-missing',
  );
}

function memberNamed(owner: Static, key: string, whole: string, at: () => Place): Static {
  const properties = needed(owner).shape === 'interface' && 'properties' in owner ? owner.properties : [];
  const entries = entriesOf(owner) ?? [];
  const entry = entries.find((one) => one.key === key);
  if (entry) return { ...entry.value, place: entry.place };
  const property = properties.find(({ name }) => name === key);
  if (property?.readType) return { ...property.readType(), place: property.place };
  if (property) refuse(at(), `the type of ${quote(whole)} is not read`, 'name the type itself.');
  const names = [...entries.map((one) => one.key), ...properties.map(({ name }) => name)];
  return refuse(at(), `there is no ${quote(key)} in ${quote(whole)}`, suggest(key, names), 'source-missing');
}

function withinDepth(value: Static, depth = 0): Static {
  if (depth > NESTING_LEVELS) throw new Unreadable(nestedTooDeeply(value.place));
  for (const child of childrenOf(value)) withinDepth(child, depth + 1);
  return value;
}
