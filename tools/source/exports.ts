import type * as Babel from '@babel/types';
import type { Code } from '../diagnostics/catalogue.js';
import { finding, type Place, type Result, wholeFile } from '../diagnostics/diagnostic.js';
import { NESTING_LEVELS, nestedTooDeeply } from '../diagnostics/limits.js';
import { quote, suggest } from '../diagnostics/wording.js';
import { bindingOf, type Found, follow, followExport, load, type Reader, type ReadFile } from './lookup.js';
import { type Binding, commentOf, fail, placeOf, type SourceModule, Unreadable } from './module.js';
import { findMutation } from './mutation.js';
import type { Scope } from './scope.js';
import { childrenOf, entriesOf, type Static } from './static.js';
import { readInterface, readTypeNode } from './types.js';
import { needed, readEnum, readExpression } from './values.js';

export interface Export {
  /** The declaration as it is written. */
  readonly code: string;
  /** Reading waits, since any declaration can be shown as code. Properties outside `columns` may be computed. */
  read(columns?: readonly string[]): Result<Static>;
}

export type FindExport = (file: string, name: string, at: () => Place) => Result<Export>;

/** The state of reading one export. */
interface Reading extends Reader {
  readonly values: Map<Binding, Static | Unreadable | 'unfinished'>;
  budget: number;
}

const MOST_VALUES = 2_000_000;

/** Reads exports without running anything, following relative imports. */
export function exportFinder(readFile: ReadFile): FindExport {
  const reader: Reader = { readFile, modules: new Map() };
  return (file, name, at) =>
    guarded(file, () => {
      const { found, binding } = locateExport(file, name, at, reader);
      const read = (columns?: readonly string[]): Static => {
        const value = readBinding(found, binding, { ...reader, values: new Map(), budget: MOST_VALUES });
        verify(value, 0, columns);
        return value;
      };
      return { code: codeOf(found, binding), read: (columns) => guarded(file, () => read(columns)) };
    });
}

function locateExport(
  file: string,
  name: string,
  at: () => Place,
  reader: Reader,
): { found: Found; binding: Binding } {
  const refusal = (code: Code, message: string, help: string) =>
    new Unreadable(finding(code, at(), message, help));
  if (!/\.[cm]?[jt]sx?$/i.test(file) && reader.readFile(file)) {
    const help =
      'no other language is read: compare it in a test of your own, with `normark inspect --format json`.';
    throw refusal('source-unreadable', `${file} is not TypeScript or JavaScript`, help);
  }
  const module = load(file, reader);
  if (!module) {
    const help = 'give its path from the configuration; under `--staged` it must be staged.';
    throw refusal('source-missing', `there is no file ${file}`, help);
  }
  const found = followExport(module, name, reader, new Set());
  const binding = found && bindingOf(found, 'value');
  if (found && binding) return { found, binding };
  const help = suggest(name, [...module.exports.keys()]);
  throw refusal('source-missing', `${file} does not export ${quote(name)}`, help);
}

function guarded<Value>(file: string, work: () => Value): Result<Value> {
  try {
    return { value: work() };
  } catch (error) {
    if (error instanceof Unreadable) return { findings: error.findings };
    if (error instanceof RangeError) return { findings: [nestedTooDeeply(wholeFile(file))] };
    throw error;
  }
}

/** Refuses a value that is too deep, or that holds something computed where it would be shown. */
function verify(value: Static, depth: number, columns?: readonly string[]): void {
  if (depth > NESTING_LEVELS) throw new Unreadable(nestedTooDeeply(value.place));
  const children = childrenOf(needed(value));
  if (!columns || !children.every(({ shape }) => shape === 'object')) {
    for (const child of children) verify(child, depth + 1);
    return;
  }
  const wanted = new Set(columns.map((column) => column.toLowerCase()));
  for (const { key, value: cell } of children.flatMap((row) => entriesOf(row) ?? []))
    if (wanted.has(key.toLowerCase())) verify(cell, depth + 2);
}

function codeOf({ module, name }: Found, { node, statement }: Binding): string {
  const comment = commentOf(statement) === undefined ? undefined : statement.leadingComments?.at(-1);
  // An overloaded function is several statements.
  const last = node.type === 'TSDeclareFunction' ? module.bindings.get(name)?.at(-1)?.statement : statement;
  return module.text.slice((comment ?? statement).start ?? 0, last?.end ?? 0);
}

function readBinding(found: Found, binding: Binding, reading: Reading): Static {
  const known = reading.values.get(binding);
  if (known === 'unfinished')
    fail(found.module, binding.node, `${quote(found.name)} refers to itself`, 'write its value out.');
  if (known instanceof Unreadable) throw known;
  if (known) return known;
  reading.values.set(binding, 'unfinished');
  try {
    const value = {
      ...readDeclaration(found, binding, scopeOf(found.module, reading)),
      place: placeOf(found.module, binding.node),
    };
    reading.values.set(binding, value);
    return value;
  } catch (error) {
    // Reading goes on past a computed property, and another may name this constant too.
    if (error instanceof Unreadable) reading.values.set(binding, error);
    throw error;
  }
}

function readDeclaration({ module, name }: Found, { node, statement }: Binding, scope: Scope): Static {
  if (node.type === 'TSEnumDeclaration') return readEnum(node, scope);
  if (node.type === 'TSInterfaceDeclaration') return readInterface(node, scope);
  if (node.type === 'TSTypeAliasDeclaration') return readTypeNode(node.typeAnnotation, scope);
  if (node.type !== 'VariableDeclarator') return readExpression(node, scope);
  const declaration = statement.type === 'ExportNamedDeclaration' ? statement.declaration : statement;
  if (!node.init || (declaration as Babel.VariableDeclaration).kind !== 'const') {
    fail(module, node, `${quote(name)} is not a constant with a value`, 'declare it with `const`.');
  }
  const value = readExpression(node.init, scope);
  const mutation = value.shape === 'scalar' ? undefined : findMutation(module, name);
  if (mutation)
    fail(
      module,
      mutation,
      `${quote(name)} is changed here, so its value is computed`,
      'put every member in its literal.',
    );
  // With `type X = (typeof X)[keyof typeof X]` beside it, an object is an enum in all but name.
  const isEnum = module.bindings
    .get(name)
    ?.some(
      (twin) =>
        twin.node.type === 'TSTypeAliasDeclaration' &&
        twin.node.typeAnnotation.type === 'TSIndexedAccessType',
    );
  return value.shape === 'object' && isEnum && value.entries.every((entry) => entry.value.shape === 'scalar')
    ? { ...value, shape: 'enum' }
    : value;
}

function scopeOf(module: SourceModule, reading: Reading): Scope {
  return {
    module,
    resolve(node, namespace) {
      const found = follow(module, { name: node.name, node }, reading, new Set());
      const binding = found && bindingOf(found, namespace);
      if (found && binding) return readBinding(found, binding, reading);
      return fail(
        module,
        node,
        `${quote(node.name)} is not a constant that can be read`,
        'write a literal, or a top-level constant.',
      );
    },
    spend(amount, node) {
      reading.budget -= amount;
      if (reading.budget < 0)
        fail(module, node, `this export has over ${MOST_VALUES} values`, 'split it.', 'limit-exceeded');
    },
  };
}
