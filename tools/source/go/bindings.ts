import type { SyntaxNode } from '@lezer/common';
import { parser } from '@lezer/go';
import type { Constants } from '../constants.js';
import type { Static } from '../static.js';
import { partsOf, Syntax, splitAt } from '../syntax.js';

/** A constant, a variable or a type at the top of a file. */
export interface GoBinding {
  readonly name: string;
  readonly syntax: Syntax;
  readonly declaration: SyntaxNode;
  readonly spec: SyntaxNode;
  readonly value?: SyntaxNode;
  /** A constant's type, be it written, repeated from the line above or given by its value. */
  readonly type?: string;
  readonly iota: number;
}

export interface GoFile {
  readonly syntax: Syntax;
  readonly bindings: readonly GoBinding[];
}

export interface GoScope {
  readonly constants: Constants;
  /** The opened file, and those others of its package whose text has the pattern. */
  filesNear(pattern: RegExp): readonly GoFile[];
  bindingsNear(pattern: RegExp): readonly GoBinding[];
  read(binding: GoBinding): Static;
}

const BUILT_IN = /^(?:string|bool|byte|rune|u?int\d*|float\d+|any|error)$/;

export function parseFile(file: string, text: string): GoFile {
  const syntax = new Syntax(parser, file, text);
  const declarations = partsOf(syntax.top).filter(({ name }) => /^(?:Const|Var|Type)Decl$/.test(name));
  return { syntax, bindings: declarations.flatMap((declaration) => bindingsOf(declaration, syntax)) };
}

function bindingsOf(declaration: SyntaxNode, syntax: Syntax): GoBinding[] {
  const specs = partsOf(declaration.getChild('SpecList') ?? declaration).filter(({ name }) =>
    name.endsWith('Spec'),
  );
  let written: { type?: string; values: SyntaxNode[] } = { values: [] };
  const bindings: GoBinding[] = [];
  for (const [iota, spec] of specs.entries()) {
    const [left = [], right] = splitAt('=', partsOf(spec));
    // A constant with nothing after its name repeats the line above.
    if (right || spec.name !== 'ConstSpec')
      written = {
        type: syntax.textOf(left.find(({ name }) => name === 'TypeName')) || undefined,
        values: splitAt(',', right ?? []).flat(),
      };
    for (const [index, node] of spec.getChildren('DefName').entries()) {
      const value = written.values[index];
      const binding = { name: syntax.textOf(node), syntax, declaration, spec, value, iota };
      const type =
        spec.name === 'ConstSpec'
          ? (written.type ?? typeOf(value, bindings, syntax) ?? intendedType(binding, bindings.at(-1)))
          : undefined;
      bindings.push({ ...binding, type });
    }
  }
  return bindings.filter(({ name }) => name !== '_');
}

/** The type of a conversion, or of a sum such as `Base + 1`. A name alone is only another name for a constant. */
function typeOf(
  value: SyntaxNode | undefined,
  earlier: readonly GoBinding[],
  syntax: Syntax,
): string | undefined {
  if (value?.name === 'CallExpr') return syntax.textOf(value.firstChild);
  const [first, second, third] = partsOf(value);
  const ofOperand = (operand: SyntaxNode | undefined): string | undefined =>
    operand?.name === 'VariableName'
      ? earlier.find(({ name }) => name === syntax.textOf(operand))?.type
      : typeOf(operand, earlier, syntax);
  if (value?.name === 'ParenthesizedExpr') return ofOperand(second);
  const operator = value?.name === 'BinaryExp' ? syntax.textOf(second) : '';
  if (/^(?:<<|>>)$/.test(operator)) return ofOperand(first);
  return /^[-+*/%|&^]+$/.test(operator) ? (ofOperand(first) ?? ofOperand(third)) : undefined;
}

/** Many write the type on the first of a run of strings only. The others have none, but are used as if they had. */
function intendedType({ syntax, spec, value }: GoBinding, above: GoBinding | undefined): string | undefined {
  if (value?.name !== 'String' || above?.value?.name !== 'String') return undefined;
  return /\n\s*\n/.test(syntax.text.slice(above.spec.to, spec.from)) ? undefined : above.type;
}

export function findBinding(name: string, scope: GoScope): GoBinding | undefined {
  if (BUILT_IN.test(name) || !/^\w+$/.test(name)) return undefined;
  return scope
    .bindingsNear(new RegExp(`^(?:\\t|(?:const|var|type) )(?:\\w+, )*${name}\\b(?![(.:])`, 'm'))
    .find((one) => one.name === name);
}

export function isType(name: string, scope: GoScope): boolean {
  return BUILT_IN.test(name) || findBinding(name, scope)?.spec.name === 'TypeSpec';
}
