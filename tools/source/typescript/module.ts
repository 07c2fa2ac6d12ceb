import { type ParserPlugin, parse } from '@babel/parser';
import type * as Babel from '@babel/types';
import { finding, type Place, wholeFile } from '../../diagnostics/diagnostic.js';
import { hasMoreThan, nestedTooDeeply, SOURCE_MARKS, tooDense } from '../../diagnostics/limits.js';
import { refuse, Unreadable } from '../unreadable.js';

export interface Binding {
  readonly node: Babel.Node;
  /** The top-level statement that holds it. */
  readonly statement: Babel.Statement;
}

/** A name that stands for a name in another module, or in this one if `from` is absent. */
export interface Forward {
  /** `*` for the whole module. */
  readonly name: string;
  readonly from?: string;
  readonly node: Babel.Node;
}

/** The top-level names of one source file. */
export interface SourceModule {
  readonly file: string;
  readonly text: string;
  readonly statements: readonly Babel.Statement[];
  readonly bindings: Map<string, Binding[]>;
  readonly imports: Map<string, Forward>;
  readonly exports: Map<string, Forward>;
  /** The specifiers of `export * from`. */
  readonly stars: string[];
}

export function placeOf({ file, text }: SourceModule, node: Babel.Node): Place {
  const opening = text.slice(node.start ?? 0, Math.min(node.end ?? 0, (node.start ?? 0) + 200));
  const lineEnd = opening.indexOf('\n');
  return {
    file,
    line: node.loc?.start.line ?? 1,
    column: (node.loc?.start.column ?? 0) + 1,
    length: lineEnd < 0 ? opening.length : lineEnd,
  };
}

export function textOf({ text }: SourceModule, node: Babel.Node): string {
  return text.slice(node.start ?? 0, node.end ?? 0);
}

export function fail(module: SourceModule, node: Babel.Node, message: string, help: string): never {
  return refuse(placeOf(module, node), message, help);
}

export function parseModule(file: string, text: string): SourceModule {
  const statements = parseStatements(file, text);
  const module: SourceModule = {
    file,
    text,
    statements,
    bindings: new Map(),
    imports: new Map(),
    exports: new Map(),
    stars: [],
  };
  for (const statement of statements) {
    if (statement.type === 'ImportDeclaration') indexImports(module, statement);
    else if (statement.type === 'ExportAllDeclaration') module.stars.push(statement.source.value);
    else if (statement.type === 'ExportNamedDeclaration') indexExports(module, statement);
    else if (statement.type === 'ExportDefaultDeclaration') indexDefault(module, statement);
    else bind(module, statement, statement);
  }
  return module;
}

function parseStatements(file: string, text: string): Babel.Statement[] {
  if (hasMoreThan(SOURCE_MARKS, /[([{,;=+]/g, text))
    throw new Unreadable(tooDense(wholeFile(file), SOURCE_MARKS, 'expressions'));
  const plugins: ParserPlugin[] = [
    ['typescript', { dts: /\.d\.[cm]?ts$/.test(file) }],
    // Only the standard plugin allows `export @sealed class`, and only the older one `@(a).b()`.
    /\bexport\s+(?:default\s+)?@/.test(text) ? 'decorators' : 'decorators-legacy',
    'decoratorAutoAccessors',
  ];
  try {
    return parse(text, {
      sourceType: 'module',
      // These are faults of meaning, such as a name declared twice, and leave the tree whole.
      errorRecovery: true,
      plugins: /\.[cm]?ts$/.test(file) ? plugins : [...plugins, 'jsx'],
    }).program.body;
  } catch (error) {
    if (error instanceof RangeError) throw new Unreadable(nestedTooDeeply(wholeFile(file)));
    const { line = 1, column = 0 } = (error as { loc?: { line: number; column: number } }).loc ?? {};
    const message = `not valid TypeScript: ${(error as Error).message.replace(/ \(\d+:\d+\)$/, '')}`;
    throw new Unreadable(
      finding(
        'source-unreadable',
        { file, line, column: column + 1, length: 1 },
        message,
        'correct the syntax.',
      ),
    );
  }
}

function nameOf(node: Babel.Identifier | Babel.StringLiteral): string {
  return node.type === 'Identifier' ? node.name : node.value;
}

function indexImports({ imports }: SourceModule, { specifiers, source }: Babel.ImportDeclaration): void {
  for (const node of specifiers) {
    const whole = node.type === 'ImportNamespaceSpecifier' ? '*' : 'default';
    imports.set(node.local.name, {
      name: node.type === 'ImportSpecifier' ? nameOf(node.imported) : whole,
      from: source.value,
      node,
    });
  }
}

function indexExports(module: SourceModule, statement: Babel.ExportNamedDeclaration): void {
  const declared = statement.declaration ? bind(module, statement.declaration, statement) : [];
  for (const name of declared) module.exports.set(name, { name, node: statement });
  for (const node of statement.specifiers) {
    const name = node.type === 'ExportSpecifier' ? node.local.name : '*';
    module.exports.set(nameOf(node.exported), { name, from: statement.source?.value, node });
  }
}

function indexDefault(module: SourceModule, statement: Babel.ExportDefaultDeclaration): void {
  bind(module, statement.declaration, statement);
  module.bindings.set('default', [{ node: statement.declaration, statement }]);
  module.exports.set('default', { name: 'default', node: statement });
}

/** Returns the names that the declaration binds. */
function bind({ bindings }: SourceModule, declaration: Babel.Node, statement: Babel.Statement): string[] {
  const nodes = declaration.type === 'VariableDeclaration' ? declaration.declarations : [declaration];
  return nodes.flatMap((node) => {
    if (!('id' in node) || node.id?.type !== 'Identifier') return [];
    bindings.set(node.id.name, [...(bindings.get(node.id.name) ?? []), { node, statement }]);
    return [node.id.name];
  });
}

/** Every node beneath the statements. `visit` also gets the nodes around it, the nearest last. */
export function walk(
  { statements }: SourceModule,
  visit: (node: Babel.Node, around: readonly Babel.Node[]) => void,
): void {
  const around: Babel.Node[] = [];
  const enter = (value: unknown): void => {
    if (Array.isArray(value)) for (const item of value) enter(item);
    if (typeof value !== 'object' || value === null || !('type' in value)) return;
    visit(value as Babel.Node, around);
    around.push(value as Babel.Node);
    for (const child of Object.values(value)) if (typeof child === 'object') enter(child);
    around.pop();
  };
  enter(statements);
}
