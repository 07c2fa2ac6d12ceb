import type { SyntaxNode } from '@lezer/common';
import type { VariableRead } from '../language.js';
import type { Static } from '../static.js';
import { ancestorOf, itemsOf } from '../syntax.js';
import { variableOf, variablesOfFields } from '../variables.js';
import type { GoBinding, GoFile, GoScope } from './bindings.js';
import { tagsOf } from './structs.js';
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
  return [...calls, ...structs.flatMap((binding) => readFields(binding, scope))];
}

function readFields(binding: GoBinding, scope: GoScope): VariableRead[] {
  const reads = variablesOfFields(binding.syntax.part(binding.spec, () => scope.read(binding)));
  const structs = scope.bindingsNear(/envPrefix:"|env-prefix:"|\bprefix=/);
  return prefixesOf(binding.name, structs).flatMap((prefix) =>
    reads.map((read) => ({ ...read, name: read.name && prefix + read.name })),
  );
}

/** A field such as ``DB Database `envPrefix:"DB_"` `` gives a prefix to the variables of its type. */
function prefixesOf(type: string, bindings: readonly GoBinding[]): string[] {
  const others = bindings.filter(({ name }) => name !== type);
  const prefixes = others.flatMap(({ name, spec, syntax }) => {
    const fields = spec.getChild('StructType')?.getChild('StructBody')?.getChildren('FieldDecl') ?? [];
    return fields.flatMap((field) => {
      const tags = tagsOf(field, syntax);
      const own =
        tags.get('envPrefix') ?? tags.get('env-prefix') ?? /\bprefix=(\w*)/.exec(tags.get('env') ?? '')?.[1];
      const held = syntax.textOf(field.getChild('TypeName') ?? field.getChild('PointerType')?.lastChild);
      return own !== undefined && held === type ? prefixesOf(name, others).map((outer) => outer + own) : [];
    });
  });
  return prefixes.length > 0 ? prefixes : [''];
}
