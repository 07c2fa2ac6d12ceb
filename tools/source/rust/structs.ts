import type { SyntaxNode } from '@lezer/common';
import type { Property, Static } from '../static.js';
import { partsOf } from '../syntax.js';
import { optionsOf, serdeName } from './attributes.js';
import { type RustScope, readNamed, withAttributes } from './items.js';
import { readExpression } from './values.js';

export function readStruct(item: SyntaxNode, scope: RustScope): Static {
  const { syntax } = scope;
  const outer = optionsOf(item, syntax);
  const fields = item.getChild('FieldDeclarationList') ?? syntax.refuseComputed(item);
  const defaults = defaultsOf(item, scope);
  const properties = fields.getChildren('FieldDeclaration').flatMap((field): readonly Property[] => {
    const own = optionsOf(field, syntax);
    const type = syntax.textOf(field.lastChild).replace(/\s+/g, ' ');
    const readType = (): Static => readNamed(/(\w+)>*$/.exec(type)?.[1] ?? '', field, scope);
    if (own.has('skip')) return [];
    if (own.has('flatten')) {
      const inner = readType();
      return inner.shape === 'interface' ? inner.properties : syntax.refuseComputed(field);
    }
    const written = syntax.textOf(field.getChild('FieldIdentifier'));
    const name = serdeName(written.replace(/^r#/, ''), own, outer);
    const isOptional = type.startsWith('Option<') || own.has('default') || outer.has('default');
    const given = own.has('default')
      ? resultOf(scope.items.get(own.get('default') ?? ''))
      : defaults.get(written);
    const value = given ? syntax.part(given, () => readExpression(given, scope)) : undefined;
    return [{ ...syntax.positionOf(field), name, type, readType, isOptional, default: value }];
  });
  return { place: syntax.placeOf(item), shape: 'interface', properties };
}

/** The expression of a function that is nothing else. */
function resultOf(item: SyntaxNode | null | undefined): SyntaxNode | undefined {
  const [statement, ...others] = partsOf(item?.getChild('Block')).slice(1, -1);
  if (others.length > 0) return undefined;
  return statement?.name === 'ExpressionStatement' ? partsOf(statement)[0] : statement;
}

/** What `impl Default` gives each field of a struct. */
function defaultsOf(struct: SyntaxNode, { syntax }: RustScope): Map<string, SyntaxNode | null> {
  const heading = new RegExp(
    `^impl[^{]*\\bDefault for ${syntax.textOf(struct.getChild('TypeIdentifier'))}\\b`,
  );
  const implementation = withAttributes(struct)
    .parent?.getChildren('ImplItem')
    .find((node) => heading.test(syntax.textOf(node)));
  const made = resultOf(implementation?.getChild('DeclarationList')?.getChild('FunctionItem'));
  const fields = made?.getChild('FieldInitializerList')?.getChildren('FieldInitializer') ?? [];
  return new Map(fields.map((field) => [syntax.textOf(field.getChild('FieldIdentifier')), field.lastChild]));
}
