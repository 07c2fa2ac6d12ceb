import type * as Babel from '@babel/types';
import { quote } from '../../diagnostics/wording.js';
import { Constants } from '../constants.js';
import { type Declared, type Files, type OpenFile, onceEach } from '../language.js';
import type { Static } from '../static.js';
import { refuseChanged } from '../unreadable.js';
import { readVariables } from './environment.js';
import { importResolver } from './imports.js';
import { readClass, readInterface } from './interfaces.js';
import { blockAbove } from './jsdoc.js';
import { bindingOf, type Found, follow, followExport, type LoadImport } from './lookup.js';
import { type Binding, fail, parseModule, placeOf, type SourceModule } from './module.js';
import { findMutation } from './mutation.js';
import type { Meaning, Scope } from './scope.js';
import { readType } from './types.js';
import { readEnum, readExpression } from './values.js';

/** The state of reading one declaration. */
interface Reading {
  readonly load: LoadImport;
  readonly constants: Constants;
}

export function opener(files: Files): OpenFile {
  const resolveImport = importResolver(files);
  const open = onceEach(files, (file, text) => {
    const module = parseModule(file, text);
    files.preload(module.stars.flatMap((specifier) => resolveImport(file, specifier) ?? []));
    return module;
  });
  const load: LoadImport = (importer, specifier) => {
    const file = resolveImport(importer.file, specifier);
    return file === undefined ? undefined : open(file);
  };
  return (file) => {
    const module = open(file);
    return (
      module && {
        names: [...new Set([...module.bindings.keys(), ...module.exports.keys()])],
        find: (name) => findDeclared(module, name, load),
        readVariables: () => readVariables(scopeOf(module, { load, constants: new Constants() }, 'value')),
      }
    );
  };
}

function findDeclared(module: SourceModule, name: string, load: LoadImport): Declared | undefined {
  if (name.includes('.')) return undefined;
  const isPrivate = module.bindings.has(name) && !module.exports.has(name);
  const found = isPrivate ? { module, name } : followExport(module, name, load);
  const binding = found && bindingOf(found, 'value');
  if (!found || !binding) return undefined;
  const read = (): Static => readBinding(found, binding, 'value', { load, constants: new Constants() });
  return { code: codeOf(found, binding), read };
}

function codeOf({ module, name }: Found, { node, statement }: Binding): string {
  // An overloaded function is several statements.
  const last = node.type === 'TSDeclareFunction' ? module.bindings.get(name)?.at(-1)?.statement : statement;
  return module.text.slice((blockAbove(statement) ?? statement).start ?? 0, last?.end ?? 0);
}

function readBinding(found: Found, binding: Binding, meaning: Scope['meaning'], reading: Reading): Static {
  const { module, name } = found;
  const key = `${module.file}#${binding.node.start} ${meaning}`;
  return reading.constants.read(key, name, placeOf(module, binding.node), () =>
    readDeclaration(found, binding, scopeOf(module, reading, meaning)),
  );
}

function readDeclaration(found: Found, binding: Binding, scope: Scope): Static {
  const { node } = binding;
  if (node.type === 'TSEnumDeclaration') return readEnum(node, scope);
  if (node.type === 'TSInterfaceDeclaration') return readInterface(node, scope);
  if (node.type === 'ClassDeclaration') return readClass(node, scope);
  if (node.type === 'TSTypeAliasDeclaration') return readType(node.typeAnnotation, scope);
  return node.type === 'VariableDeclarator'
    ? readConstant(found, node, binding, scope)
    : readExpression(node, scope);
}

function readConstant(
  { module, name }: Found,
  node: Babel.VariableDeclarator,
  { statement }: Binding,
  scope: Scope,
): Static {
  const annotation = node.id.type === 'Identifier' ? node.id.typeAnnotation : undefined;
  // A declared type outranks the initialiser as the constant's type, and is all that `declare const` has.
  if (
    annotation?.type === 'TSTypeAnnotation' &&
    (scope.meaning === 'typeof' || !node.init) &&
    !/\bZod/.test(module.text.slice(annotation.start ?? 0, annotation.end ?? 0))
  )
    return readType(annotation.typeAnnotation, scope);
  const declaration = statement.type === 'ExportNamedDeclaration' ? statement.declaration : statement;
  if (!node.init || (declaration as Babel.VariableDeclaration).kind !== 'const')
    fail(module, node, `${quote(name)} is not a constant with a value`, 'declare it with `const`.');
  const value = readExpression(node.init, scope);
  const mayChange = scope.meaning === 'value' && value.shape !== 'scalar' && !value.field;
  const mutation = mayChange ? findMutation(module, name) : undefined;
  if (mutation) refuseChanged(placeOf(module, mutation), name);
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

function scopeOf(module: SourceModule, reading: Reading, meaning: Scope['meaning']): Scope {
  const resolve = (
    steps: readonly string[],
    node: Babel.Node,
    wanted: Meaning,
  ): ReturnType<Scope['resolve']> => {
    const rest = steps.slice(1);
    let found = follow(module, { name: steps[0] ?? '', node }, reading.load);
    while (found?.name === '*' && rest.length > 0)
      found = followExport(found.module, rest.shift() ?? '', reading.load);
    const binding = found && bindingOf(found, wanted);
    if (found && binding)
      return { value: readBinding(found, binding, wanted === 'typeof' ? wanted : 'value', reading), rest };
    const message = `${quote(steps.join('.'))} is not a constant that can be read`;
    return fail(module, node, message, 'write a literal, or a top-level constant.');
  };
  return { module, constants: reading.constants, meaning, isConst: false, resolve, readExpression, readType };
}
