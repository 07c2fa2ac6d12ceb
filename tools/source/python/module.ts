import { posix } from 'node:path';
import type { SyntaxNode } from '@lezer/common';
import { parser } from '@lezer/python';
import type { Files } from '../language.js';
import { partsOf, Syntax, splitAt } from '../syntax.js';

/** `name: annotation = value`, a class, or a function. */
export interface PythonBinding {
  readonly name: string;
  /** With its decorators. */
  readonly statement: SyntaxNode;
  readonly definition?: SyntaxNode;
  readonly annotation?: SyntaxNode;
  /** Several nodes, with their commas, for a tuple without parentheses. */
  readonly value: readonly SyntaxNode[];
}

export interface PythonModule {
  readonly syntax: Syntax;
  readonly bindings: ReadonlyMap<string, PythonBinding>;
  readonly imports: ReadonlyMap<string, { readonly from: string; readonly name: string }>;
}

const MUTATOR =
  /^(?:append|extend|insert|remove|pop|popitem|clear|add|discard|update|setdefault|sort|reverse)$/;

export function parseModule(file: string, text: string): PythonModule {
  const syntax = new Syntax(parser, file, text);
  const imports = partsOf(syntax.top).flatMap((statement) => importsOf(statement, syntax));
  return {
    syntax,
    bindings: new Map(bindingsIn(syntax.top, syntax).map((one) => [one.name, one])),
    imports: new Map(imports),
  };
}

/** What a module or the body of a class binds, in order. */
export function bindingsIn(body: SyntaxNode | null | undefined, syntax: Syntax): PythonBinding[] {
  return partsOf(body).flatMap((statement): PythonBinding[] => {
    if (statement.name === 'StatementGroup') return bindingsIn(statement, syntax);
    const definition = statement.name === 'DecoratedStatement' ? statement.lastChild : statement;
    const name = syntax.textOf(definition?.getChild('VariableName'));
    if (definition?.name === 'ClassDefinition' || definition?.name === 'FunctionDefinition')
      return [{ name, statement, definition, value: [] }];
    if (statement.name === 'TypeDefinition')
      return [{ name, statement, value: partsOf(statement).slice(-1) }];
    if (statement.name !== 'AssignStatement') return [];
    const sides = splitAt('AssignOp', partsOf(statement));
    const value = sides.length > 1 ? (sides.pop() ?? []) : [];
    return sides.flatMap(([target, second]) => {
      if (target?.name !== 'VariableName') return [];
      // `a, b = 1, 2` binds names to no value that is read.
      const isPlain = !second || second.name === 'TypeDef';
      return {
        name: syntax.textOf(target),
        statement,
        annotation: partsOf(second)[1],
        value: isPlain ? value : [statement],
      };
    });
  });
}

function importsOf(statement: SyntaxNode, syntax: Syntax): [string, { from: string; name: string }][] {
  const parts = statement.name === 'ImportStatement' ? partsOf(statement) : [];
  const [head = [], tail = []] = parts[0]?.name === 'from' ? splitAt('import', parts.slice(1)) : [];
  const from = head.map((part) => syntax.textOf(part)).join('');
  return splitAt(',', tail).map((item) => {
    const [name = '', local = name] = item
      .filter((part) => part.name === 'VariableName')
      .map((part) => syntax.textOf(part));
    return [local, { from, name }];
  });
}

/** An absolute import starts at some folder above the importer. */
export function findImport(importer: string, from: string, files: Files): string | undefined {
  const dots = /^\.*/.exec(from)?.[0].length ?? 0;
  const depths = dots > 0 ? [dots] : importer.split('/').map((_, index) => index + 1);
  return depths
    .map((depth) => posix.join(importer, '../'.repeat(depth), ...from.split('.')))
    .flatMap((path) => [`${path}.py`, posix.join(path, '__init__.py')])
    .find((file) => file !== importer && files.has(file));
}

/** A statement that changes a constant, or binds it again under a condition. */
export function findChange(
  { syntax }: PythonModule,
  { name, statement }: PythonBinding,
): SyntaxNode | undefined {
  const later = syntax.text.slice(statement.to).matchAll(new RegExp(`(?<![\\w.])${name}\\b`, 'g'));
  return Array.from(later, ({ index }) => syntax.top.resolveInner(statement.to + index, 1)).find(
    (use) => use.name === 'VariableName' && isChanged(use, syntax),
  );
}

function isChanged(target: SyntaxNode, syntax: Syntax): boolean {
  const { parent } = target;
  if (!parent || parent.name === 'DeleteStatement') return parent !== null;
  if (parent.from !== target.from) return false;
  if (parent.name === 'MemberExpression') return isChanged(parent, syntax);
  if (parent.name === 'CallExpression') return MUTATOR.test(syntax.textOf(target.getChild('PropertyName')));
  if (parent.name !== 'AssignStatement' && parent.name !== 'UpdateStatement') return false;
  // In a function or a class, a plain assignment makes a name of its own.
  return target.name !== 'VariableName' || isAtModuleLevel(parent);
}

function isAtModuleLevel({ name, parent }: SyntaxNode): boolean {
  return name !== 'FunctionDefinition' && name !== 'ClassDefinition' && (!parent || isAtModuleLevel(parent));
}
