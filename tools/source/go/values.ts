import type { SyntaxNode } from '@lezer/common';
import { operate, signed } from '../operators.js';
import { entryOf, literalOf, needed, type Static } from '../static.js';
import { decodeEscapes, itemsOf, partsOf, readNumber } from '../syntax.js';
import { findBinding, type GoBinding, type GoScope, isType } from './bindings.js';

type Setting = Pick<GoBinding, 'syntax' | 'iota'>;

export function readExpression(node: SyntaxNode, setting: Setting, scope: GoScope): Static {
  const { syntax, iota } = setting;
  const written = syntax.textOf(node);
  const [first, second, third] = partsOf(node);
  const read = (part: SyntaxNode | undefined): Static =>
    needed(readExpression(part ?? syntax.refuseComputed(node), setting, scope));
  switch (node.name) {
    case 'String':
      return syntax.scalar(
        node,
        written.startsWith('`') ? written.slice(1, -1) : decodeEscapes(written.slice(1, -1)),
      );
    case 'Number':
      return syntax.scalar(node, readNumber(written.replace(/^0(?=\d+$)/, '0o')));
    case 'Bool':
      return syntax.scalar(node, written === 'true');
    case 'Nil':
      return syntax.scalar(node, null);
    case 'ParenthesizedExpr':
      return read(second);
    case 'UnaryExp':
      return written.startsWith('&')
        ? read(second)
        : syntax.scalar(node, signed(syntax.textOf(first), literalOf(read(second))));
    case 'BinaryExp': {
      const value = operate(syntax.textOf(second), literalOf(read(first)), literalOf(read(third)));
      // Whether a division rounds depends on the types.
      return syntax.scalar(
        node,
        syntax.textOf(second) === '/' && !Number.isInteger(value) ? undefined : value,
      );
    }
    case 'VariableName': {
      if (written === 'iota') return syntax.scalar(node, iota);
      return scope.constants.usedAt(
        scope.read(findBinding(written, scope) ?? syntax.refuseComputed(node)),
        syntax.placeOf(node),
      );
    }
    case 'CallExpr':
      return isType(syntax.textOf(first), scope)
        ? read(itemsOf(second)[0]?.[0])
        : syntax.refuseComputed(node);
    case 'TypedLiteral':
      return readComposite(second ?? node, first, setting, scope);
    default:
      return syntax.refuseComputed(node);
  }
}

/** An inner literal may leave out its type, which is then the outer one's element type. */
function readComposite(
  node: SyntaxNode,
  written: SyntaxNode | undefined,
  setting: Setting,
  scope: GoScope,
): Static {
  const { syntax } = setting;
  const named =
    written?.name === 'TypeName' ? findBinding(syntax.textOf(written), scope)?.spec.lastChild : undefined;
  const type = named?.name ?? written?.name ?? '';
  const isCollection = /^(?:Map|Slice|Array)Type$/.test(type);
  const elementType = isCollection && !named ? (written?.lastChild ?? undefined) : undefined;
  const elements = node.getChildren('Element').map((element) => {
    const last = partsOf(element).at(-1) ?? element;
    const value = syntax.part(last, () =>
      last.name === 'LiteralValue'
        ? readComposite(last, elementType, setting, scope)
        : readExpression(last, setting, scope),
    );
    return { key: element.getChild('Key')?.firstChild, value };
  });
  const position = syntax.positionOf(node);
  if (type !== 'MapType' && elements.every(({ key }) => !key))
    return { ...position, shape: 'list', items: elements.map(({ value }) => value) };
  const entries = elements.map(({ key, value }) => {
    if (!key) return syntax.refuseComputed(node);
    const isField = key.name === 'VariableName' && !isCollection;
    return (
      entryOf(
        isField ? syntax.scalar(key, syntax.textOf(key)) : readExpression(key, setting, scope),
        value,
      ) ?? syntax.refuseComputed(key)
    );
  });
  return { ...position, shape: 'object', entries };
}
