import { quote } from '../../diagnostics/wording.js';
import { type Binding, type Forward, fail, type SourceModule } from './module.js';
import type { Meaning } from './scope.js';

export interface Found {
  readonly module: SourceModule;
  /** `*` for the whole module. */
  readonly name: string;
}

/** Undefined for a module that is not in the project. */
export type LoadImport = (importer: SourceModule, specifier: string) => SourceModule | undefined;

export function followExport(
  module: SourceModule,
  name: string,
  load: LoadImport,
  seen = new Set<string>(),
): Found | undefined {
  if (seen.has(`${module.file}#${name}`)) return undefined;
  seen.add(`${module.file}#${name}`);
  const forward = module.exports.get(name);
  if (forward) return follow(module, forward, load, seen);
  for (const specifier of module.stars) {
    const other = load(module, specifier);
    const found = other && followExport(other, name, load, seen);
    if (found) return found;
  }
  // A declaration file exports whatever it declares.
  return /\.d\.[cm]?ts$/.test(module.file) && module.bindings.has(name) ? { module, name } : undefined;
}

export function follow(
  module: SourceModule,
  { name, from, node }: Forward,
  load: LoadImport,
  seen = new Set<string>(),
): Found | undefined {
  if (from === undefined) {
    const imported = module.imports.get(name);
    return imported ? follow(module, imported, load, seen) : { module, name };
  }
  const other = load(module, from);
  if (!other) {
    const help =
      "relative imports, tsconfig's `paths` and the workspace's packages are followed, and node_modules is not.";
    fail(module, node, `${quote(name)} comes from ${quote(from)}, which is not a file here`, help);
  }
  return name === '*' ? { module: other, name } : followExport(other, name, load, seen);
}

/** A constant and a type may share a name; the asked-for one wins. */
export function bindingOf({ module, name }: Found, meaning: Meaning): Binding | undefined {
  const bindings = (module.bindings.get(name) ?? []).filter(
    ({ node }) => node.type !== 'TSModuleDeclaration',
  );
  const isType = ({ node }: Binding): boolean =>
    node.type === 'TSTypeAliasDeclaration' || node.type === 'TSInterfaceDeclaration';
  const binding = bindings.find((one) => isType(one) === (meaning === 'type')) ?? bindings[0];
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
