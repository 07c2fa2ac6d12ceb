import type { VariableRead } from '../language.js';
import { ancestorOf, itemsOf } from '../syntax.js';
import { variableOf } from '../variables.js';
import type { RustScope } from './items.js';
import { readExpression } from './values.js';

/** `env::var("A").unwrap_or("1")`, and `env!("A")`. */
export function readVariables(scope: RustScope): VariableRead[] {
  const { syntax } = scope;
  return syntax.findAll('CallExpression', 'MacroInvocation').flatMap((call) => {
    const callee = syntax.textOf(call.firstChild);
    const list = call.getChild('ArgList');
    const [name, second] = /^[\w:.]*env[\w:.]*$/i.test(callee)
      ? itemsOf(list ?? call.getChild('ParenthesizedTokens')).flat()
      : [];
    // Cargo sets its own variables while it builds. A method called `env` sets one for a child process.
    if (!name || syntax.textOf(name).startsWith('"CARGO_') || callee.endsWith('.env')) return [];
    const isUnwrapped = /^unwrap_or(?:_else)?$/.test(syntax.textOf(call.parent?.getChild('FieldIdentifier')));
    const fallback = isUnwrapped ? itemsOf(call.parent?.nextSibling)[0]?.[0] : list && second;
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
