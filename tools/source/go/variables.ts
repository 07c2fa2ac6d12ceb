import type { SyntaxNode } from '@lezer/common';
import type { VariableRead } from '../language.js';
import type { Static } from '../static.js';
import { ancestorOf, itemsOf } from '../syntax.js';
import { variableOf, variablesOfFields } from '../variables.js';
import type { GoFile, GoScope } from './bindings.js';
import { readExpression } from './values.js';

export function readVariables({ syntax, bindings }: GoFile, scope: GoScope): VariableRead[] {
  const calls = syntax.findAll('CallExpr').flatMap((call) => {
    const callee = syntax.textOf(call.firstChild);
    const [name, fallback] = /^[\w.]*env[\w.]*$/i.test(callee)
      ? itemsOf(call.getChild('Arguments')).flat()
      : [];
    if (!name) return [];
    const read = (node: SyntaxNode) => (): Static => readExpression(node, { syntax, iota: 0 }, scope);
    const caller = syntax.textOf(ancestorOf(call, 'FunctionDecl')?.getChild('DefName'));
    const isStandard = /^os\.(?:Getenv|LookupEnv)$/.test(callee);
    return variableOf({
      callee,
      isStandard,
      caller,
      place: syntax.placeOf(name),
      readName: read(name),
      readFallback: fallback && read(fallback),
    });
  });
  const structs = bindings.filter(
    ({ spec }) => spec.name === 'TypeSpec' && /[` ]env:"/.test(syntax.textOf(spec)),
  );
  return [
    ...calls,
    ...structs.flatMap((binding) => variablesOfFields(syntax.part(binding.spec, () => scope.read(binding)))),
  ];
}
