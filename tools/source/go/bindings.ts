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
  /** A constant's type, be it written, repeated from the line above or given by a conversion. */
  readonly type?: string;
  readonly iota: number;
}

export interface GoFile {
  readonly syntax: Syntax;
  readonly bindings: readonly GoBinding[];
}

export interface GoScope {
  readonly constants: Constants;
  /** The bindings of those files of the package whose text has the pattern. */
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
  return specs.flatMap((spec, iota) => {
    const [left = [], right] = splitAt('=', partsOf(spec));
    // A constant with nothing after its name repeats the line above.
    if (right || spec.name !== 'ConstSpec')
      written = {
        type: syntax.textOf(left.find(({ name }) => name === 'TypeName')) || undefined,
        values: splitAt(',', right ?? []).flat(),
      };
    return spec.getChildren('DefName').flatMap((node, index) => {
      const value = written.values[index];
      const type = written.type ?? (value?.name === 'CallExpr' ? syntax.textOf(value.firstChild) : undefined);
      const name = syntax.textOf(node);
      return name === '_'
        ? []
        : {
            name,
            syntax,
            declaration,
            spec,
            value,
            iota,
            type: spec.name === 'ConstSpec' ? type : undefined,
          };
    });
  });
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
