import type { SyntaxNode } from '@lezer/common';
import type { VariableRead } from '../language.js';
import type { Static } from '../static.js';
import { ancestorOf, itemsOf } from '../syntax.js';
import { variableOf } from '../variables.js';
import { attributesOf } from './attributes.js';
import type { RustScope } from './items.js';
import { readExpression } from './values.js';

/** These pass a value on, so that a fallback after them is still the variable's. */
const CONVERTER = /^(?:ok|and_then|filter|as_deref)$/;

export function readVariables(scope: RustScope): VariableRead[] {
  const fields = scope.syntax.findAll('FieldDeclaration');
  return [...readCalls(scope), ...fields.flatMap((field) => readArgument(field, scope))];
}

/** `env::var("A").unwrap_or("1")`, and `env!("A")`. */
function readCalls(scope: RustScope): VariableRead[] {
  const { syntax } = scope;
  return syntax.findAll('CallExpression', 'MacroInvocation').flatMap((call) => {
    const callee = syntax.textOf(call.firstChild);
    const list = call.getChild('ArgList');
    const [name, second] = /^[\w:.]*env[\w:.]*$/i.test(callee)
      ? itemsOf(list ?? call.getChild('ParenthesizedTokens')).flat()
      : [];
    // Cargo sets its own variables while it builds. A method called `env` sets one for a child process.
    if (!name || syntax.textOf(name).startsWith('"CARGO_') || callee.endsWith('.env')) return [];
    const fallback = fallbackOf(call, scope) ?? (list && second);
    return variableOf({
      callee,
      isStandard: /\benv::var(?:_os)?$/.test(callee),
      caller: syntax.textOf(ancestorOf(call, 'FunctionItem')?.getChild('BoundIdentifier')),
      place: syntax.placeOf(name),
      readName: () => readExpression(name, scope),
      readFallback: fallback ? () => readExpression(fallback, scope) : undefined,
    });
  });
}

function fallbackOf({ parent }: SyntaxNode, scope: RustScope): SyntaxNode | undefined {
  const method = parent?.name === 'FieldExpression' ? scope.syntax.textOf(parent.lastChild) : '';
  if (/^unwrap_or(?:_else)?$/.test(method)) return itemsOf(parent?.nextSibling)[0]?.[0];
  return CONVERTER.test(method) && parent?.parent ? fallbackOf(parent.parent, scope) : undefined;
}

/** clap's `#[arg(env = "A", default_value = "1")]`. A bare `env` is the field's name in capitals. */
function readArgument(field: SyntaxNode, scope: RustScope): VariableRead[] {
  const { syntax } = scope;
  const options = attributesOf(field, /^(?:arg|clap)$/, syntax);
  const [key, , ...name] = options.get('env') ?? [];
  if (!key) return [];
  const [, , ...fallback] = options.get('default_value') ?? options.get('default_value_t') ?? [];
  const read = ([token, next]: readonly SyntaxNode[]): Static =>
    token && !next ? readExpression(token, scope) : syntax.refuseComputed(field);
  const ownName = syntax.textOf(field.getChild('FieldIdentifier')).toUpperCase();
  return variableOf({
    callee: 'env',
    isStandard: true,
    caller: '',
    place: syntax.placeOf(name[0] ?? key),
    readName: () => (name.length > 0 ? read(name) : syntax.scalar(key, ownName)),
    readFallback: fallback.length > 0 ? () => read(fallback) : undefined,
  });
}
