import type { SyntaxNode } from '@lezer/common';
import type { Constants } from '../constants.js';
import type { Static } from '../static.js';
import { partsOf, type Syntax } from '../syntax.js';

export interface RustScope {
  readonly syntax: Syntax;
  /** An item within `mod a` is `a.NAME`. */
  readonly items: ReadonlyMap<string, SyntaxNode>;
  readonly constants: Constants;
  read(name: string, item: SyntaxNode): Static;
}

export function itemsIn(list: SyntaxNode | null, prefix: string, syntax: Syntax): [string, SyntaxNode][] {
  return partsOf(list).flatMap((node): [string, SyntaxNode][] => {
    const item = (node.name === 'AttributeItem' && node.lastChild) || node;
    const name = prefix + syntax.textOf(item.getChild('BoundIdentifier') ?? item.getChild('TypeIdentifier'));
    if (item.name === 'ModItem')
      return /\btests$/.test(name) ? [] : itemsIn(item.getChild('DeclarationList'), `${name}.`, syntax);
    return /^(?:Enum|Struct|Const|Static|Function)Item$/.test(item.name) ? [[name, item]] : [];
  });
}

export function withAttributes(item: SyntaxNode): SyntaxNode {
  return item.parent?.name === 'AttributeItem' ? item.parent : item;
}

export function readNamed(name: string, node: SyntaxNode, scope: RustScope): Static {
  const { syntax, items, constants } = scope;
  return constants.usedAt(
    scope.read(name, items.get(name) ?? syntax.refuseComputed(node)),
    syntax.placeOf(node),
  );
}
