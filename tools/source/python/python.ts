import type { SyntaxNode } from '@lezer/common';
import { Constants } from '../constants.js';
import { type Files, type OpenFile, onceEach, type VariableRead } from '../language.js';
import { needed, type Static } from '../static.js';
import { ancestorOf, itemsOf, partsOf } from '../syntax.js';
import { refuseChanged } from '../unreadable.js';
import { variableOf, variablesOfFields } from '../variables.js';
import { readClass } from './classes.js';
import {
  bindingsIn,
  findChange,
  findImport,
  type PythonBinding,
  type PythonModule,
  parseModule,
} from './module.js';
import { argumentsOf, type PythonScope, readExpression, readPart } from './values.js';

type OpenImport = (importer: string, from: string) => PythonModule | undefined;

export function opener(files: Files): OpenFile {
  const open = onceEach(files, parseModule);
  const openImport: OpenImport = (importer, from) => {
    const file = findImport(importer, from, files);
    return file === undefined ? undefined : open(file);
  };
  return (file) => {
    const module = open(file);
    if (!module) return undefined;
    const newScope = (): PythonScope => scopeOf(module, openImport, new Constants());
    return {
      names: [...module.bindings.keys()],
      find(name) {
        const binding = findBinding(module, name);
        return (
          binding && {
            code: module.syntax.textOf(binding.statement).trimEnd(),
            read: () => readBinding(module, binding, newScope()),
          }
        );
      },
      readVariables: () => readVariables(module, newScope()),
    };
  };
}

/** `Order.Status` is a class within a class, which is read whether or not the outer one can be. */
function findBinding({ bindings, syntax }: PythonModule, dotted: string): PythonBinding | undefined {
  const [first = '', ...rest] = dotted.split('.');
  return rest.reduce(
    (outer, name) =>
      bindingsIn(outer?.definition?.getChild('Body'), syntax).find(
        (inner) => inner.name === name && inner.definition,
      ),
    bindings.get(first),
  );
}

function scopeOf(module: PythonModule, openImport: OpenImport, constants: Constants): PythonScope {
  const resolve = (owner: PythonModule, name: string, hops: number): Static | undefined => {
    const binding = owner.bindings.get(name);
    if (binding) return readBinding(owner, binding, scopeOf(owner, openImport, constants));
    const imported = hops > 0 ? owner.imports.get(name) : undefined;
    const other = imported && openImport(owner.syntax.file, imported.from);
    return other && resolve(other, imported.name, hops - 1);
  };
  // Modules may import a name from each other in a circle.
  return { syntax: module.syntax, constants, resolve: (name) => resolve(module, name, 20) };
}

function readBinding(module: PythonModule, binding: PythonBinding, scope: PythonScope): Static {
  const { syntax } = module;
  const { name, statement, definition } = binding;
  return scope.constants.read(
    `${syntax.file}#${statement.from}`,
    name,
    syntax.placeOf(definition ?? statement),
    () => {
      syntax.refuseFaults(statement, 'FunctionDefinition');
      if (definition?.name === 'ClassDefinition') return readClass(definition, scope);
      const change = findChange(module, binding);
      if (change) refuseChanged(syntax.placeOf(change), name);
      return needed(readPart(binding.value, scope) ?? syntax.refuseComputed(statement));
    },
  );
}

function readVariables(module: PythonModule, scope: PythonScope): VariableRead[] {
  const classes = [...module.bindings.values()].filter(({ definition }) =>
    /Settings\b/.test(module.syntax.textOf(definition?.getChild('ArgList'))),
  );
  return [
    ...module.syntax.findAll('CallExpression', 'MemberExpression').flatMap((node) => readAccess(node, scope)),
    ...module.syntax.findAll('BinaryExpression').flatMap((node) => readPresence(node, scope)),
    ...classes.flatMap((binding) =>
      variablesOfFields(module.syntax.part(binding.statement, () => readBinding(module, binding, scope))),
    ),
  ];
}

/** `os.getenv("A", "1")`, `os.environ.get("A") or "1"` and `os.environ["A"]`. */
function readAccess(node: SyntaxNode, scope: PythonScope): VariableRead[] {
  const { syntax } = scope;
  const callee = syntax.textOf(node.firstChild);
  if (!/^[\w.]*env[\w.]*$/i.test(callee)) return [];
  if (node.nextSibling?.name === 'AssignOp' || node.parent?.name === 'DeleteStatement') return [];
  const { positional, named } = argumentsOf(node, syntax);
  const [name, second] = node.name === 'CallExpression' ? positional : itemsOf(node.getChild('Subscript'));
  const place = name?.[0] && syntax.placeOf(name[0]);
  const fallback =
    named.get('default') ??
    second ??
    (node.nextSibling?.name === 'or' ? partsOf(node.parent).slice(-1) : undefined);
  const read = (nodes: readonly SyntaxNode[] | undefined): Static =>
    readPart(nodes, scope) ?? syntax.refuseComputed(node);
  if (!place) return [];
  return variableOf({
    callee: callee.replace(/\.setdefault$/, '.get'),
    isStandard: /^(?:os\.)?(?:getenv|environ\.get)$|^os\.environ$/.test(callee),
    caller: callerOf(node, scope),
    place,
    readName: () => read(name),
    readFallback: fallback && (() => read(fallback)),
  });
}

/** `"A" in os.environ`. */
function readPresence(node: SyntaxNode, scope: PythonScope): VariableRead[] {
  const { syntax } = scope;
  const { firstChild: name } = node;
  if (!name || !node.getChild('in') || syntax.textOf(node.lastChild) !== 'os.environ') return [];
  return variableOf({
    callee: 'environ',
    isStandard: true,
    caller: callerOf(node, scope),
    place: syntax.placeOf(name),
    readName: () => readExpression(name, scope),
  });
}

function callerOf(node: SyntaxNode, { syntax }: PythonScope): string {
  return syntax.textOf(ancestorOf(node, 'FunctionDefinition')?.getChild('VariableName'));
}
