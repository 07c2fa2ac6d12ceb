import { posix } from 'node:path';
import type { Result } from '../diagnostics/diagnostic.js';
import { quote } from '../diagnostics/wording.js';
import { type Binding, type Forward, fail, parseModule, type SourceModule, Unreadable } from './module.js';
import type { Namespace } from './scope.js';

/** A file's text; undefined if there is no such file. */
export type ReadFile = (file: string) => Result<string> | undefined;

export interface Found {
  readonly module: SourceModule;
  readonly name: string;
}

export interface Reader {
  readonly readFile: ReadFile;
  readonly modules: Map<string, SourceModule | undefined>;
}

export function load(file: string, { readFile, modules }: Reader): SourceModule | undefined {
  if (!modules.has(file)) {
    const text = readFile(file);
    if (text && 'findings' in text) throw new Unreadable(...text.findings);
    modules.set(file, text && parseModule(file, text.value));
  }
  return modules.get(file);
}

function loadImport({ file }: SourceModule, specifier: string, reader: Reader): SourceModule | undefined {
  if (!specifier.startsWith('.')) return undefined;
  const path = posix.join(posix.dirname(file), specifier);
  const compiled = [path.replace(/\.([cm]?)js(x?)$/, '.$1ts$2'), path.replace(/\.js$/, '.tsx'), path];
  for (const candidate of [
    ...compiled,
    ...['.ts', '.tsx', '.js', '/index.ts', '/index.js'].map((ending) => path + ending),
  ]) {
    const module = load(candidate, reader);
    if (module) return module;
  }
  return undefined;
}

export function followExport(
  module: SourceModule,
  name: string,
  reader: Reader,
  seen: Set<string>,
): Found | undefined {
  if (seen.has(`${module.file}#${name}`)) return undefined;
  seen.add(`${module.file}#${name}`);
  const forward = module.exports.get(name);
  if (forward) return follow(module, forward, reader, seen);
  for (const specifier of module.stars) {
    const other = loadImport(module, specifier, reader);
    const found = other && followExport(other, name, reader, seen);
    if (found) return found;
  }
  return undefined;
}

export function follow(
  module: SourceModule,
  { name, from, node }: Forward,
  reader: Reader,
  seen: Set<string>,
): Found | undefined {
  if (from === undefined) {
    const imported = module.imports.get(name);
    return imported ? follow(module, imported, reader, seen) : { module, name };
  }
  const other = loadImport(module, from, reader);
  if (!other)
    fail(
      module,
      node,
      `${quote(name)} comes from ${quote(from)}, which is not a file here`,
      'only relative imports are followed.',
    );
  return followExport(other, name, reader, seen);
}

/** A constant and a type may share a name; the asked-for one wins. */
export function bindingOf({ module, name }: Found, namespace: Namespace): Binding | undefined {
  const bindings = module.bindings.get(name) ?? [];
  const isType = ({ node }: Binding): boolean =>
    node.type === 'TSTypeAliasDeclaration' || node.type === 'TSInterfaceDeclaration';
  const binding = bindings.find((one) => isType(one) === (namespace === 'type')) ?? bindings[0];
  const merged = bindings.find(
    (one) =>
      one !== binding && one.node.type === binding?.node.type && /^TS(?:Enum|Interface)/.test(one.node.type),
  );
  if (merged)
    fail(
      module,
      merged.node,
      `${quote(name)} is declared in several parts`,
      'merge them into one declaration.',
    );
  return binding;
}
