import type { SyntaxNode } from '@lezer/common';
import { operate, signed } from '../operators.js';
import { entriesOf, literalOf, memberValue, needed, type Static } from '../static.js';
import { decodeEscapes, itemsOf, partsOf, readNumber } from '../syntax.js';
import { type RustScope, readNamed } from './items.js';

export function readExpression(node: SyntaxNode, scope: RustScope): Static {
  const { syntax } = scope;
  const written = syntax.textOf(node);
  const [first, second, third] = partsOf(node);
  const read = (part: SyntaxNode | null | undefined): Static =>
    needed(readExpression(part ?? syntax.refuseComputed(node), scope));
  switch (node.name) {
    case 'String':
      return syntax.scalar(node, decodeEscapes(written.replace(/^b?"|"$|\\\n\s*/g, '')));
    case 'RawString':
      return syntax.scalar(node, written.replace(/^b?r#*"|"#*$/g, ''));
    case 'Integer':
    case 'Float':
      return syntax.scalar(node, readNumber(written.replace(/[iu](?:\d+|size)$|(?<!^0x.*)f\d+$/, '')));
    case 'Boolean':
      return syntax.scalar(node, written === 'true');
    case 'ReferenceExpression':
    case 'ParenthesizedExpression':
      return read(second);
    case 'ClosureExpression':
      return read(node.lastChild);
    case 'UnaryExpression':
      return syntax.scalar(node, signed(syntax.textOf(first), literalOf(read(second))));
    case 'BinaryExpression': {
      const value = operate(syntax.textOf(second), literalOf(read(first)), literalOf(read(third)));
      return syntax.scalar(
        node,
        syntax.textOf(second) === '/' && !Number.isInteger(value) ? undefined : value,
      );
    }
    case 'ArrayExpression':
    case 'TupleExpression':
      if (node.getChild(';')) return syntax.refuseComputed(node);
      return {
        ...syntax.positionOf(node),
        shape: 'list',
        items: itemsOf(node).map((item) => syntax.part(item[0] ?? node, () => read(item.at(-1)))),
      };
    case 'Identifier':
      return written === 'None' ? syntax.scalar(node, null) : readNamed(written, node, scope);
    case 'MacroInvocation':
      return syntax.textOf(first) === 'vec'
        ? readTokens(node.lastChild ?? node, scope)
        : syntax.refuseComputed(node);
    case 'ScopedIdentifier':
      return readVariant(node, scope);
    case 'CallExpression':
      if (/\.(?:to_string|to_owned|into)\(\)$/.test(written)) return read(first?.firstChild);
      return /^(?:String::from|Some)$/.test(syntax.textOf(first))
        ? read(itemsOf(second)[0]?.[0])
        : syntax.refuseComputed(node);
    default:
      return syntax.refuseComputed(node);
  }
}

/** A macro's arguments are not parsed, so only single literals are read. */
function readTokens(tokens: SyntaxNode, scope: RustScope): Static {
  const items = itemsOf(tokens).map(([token, next]) =>
    token && !next ? readExpression(token, scope) : scope.syntax.refuseComputed(tokens),
  );
  return { place: scope.syntax.placeOf(tokens), shape: 'list', items };
}

function readVariant(node: SyntaxNode, scope: RustScope): Static {
  const [type = '', variant] = scope.syntax.textOf(node).split('::').slice(-2);
  const owner = readNamed(type, node, scope);
  const entry = entriesOf(owner)?.find(({ key }) => key === variant) ?? scope.syntax.refuseComputed(node);
  return { ...memberValue(entry, owner), place: owner.place };
}
