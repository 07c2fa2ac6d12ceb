import type { SyntaxNode } from '@lezer/common';
import { type Entry, literalOf, type Static } from '../static.js';
import { optionsOf, serdeName } from './attributes.js';
import type { RustScope } from './items.js';
import { readExpression } from './values.js';

/** An enum that serde renames is its names as text. Any other is its variants with their discriminants. */
export function readEnum(item: SyntaxNode, scope: RustScope): Static {
  const { syntax } = scope;
  const outer = optionsOf(item, syntax);
  const variants = (item.getChild('EnumVariantList')?.getChildren('EnumVariant') ?? []).map((node) => ({
    node,
    own: optionsOf(node, syntax),
  }));
  const isRenamed = outer.has('rename_all') || variants.some(({ own }) => own.has('rename'));
  const isText = isRenamed && !variants.some(({ node }) => node.getChild('='));
  let next: number | undefined = 0;
  const entries = variants.flatMap(({ node, own }): Entry[] => {
    const variant = syntax.textOf(node.getChild('Identifier')).replace(/^r#/, '');
    const name = serdeName(variant, own, outer);
    const written = node.getChild('=') && node.lastChild;
    const value = syntax.part(node, () =>
      written ? readExpression(written, scope) : syntax.scalar(node, isText ? name : next),
    );
    const number = literalOf(value);
    next = typeof number === 'number' ? number + 1 : undefined;
    return own.has('skip') ? [] : [{ ...syntax.positionOf(node), key: isText ? variant : name, value }];
  });
  return { place: syntax.placeOf(item), shape: 'enum', entries };
}
