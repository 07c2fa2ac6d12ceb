import type { SyntaxNode } from '@lezer/common';
import type { Constants } from '../constants.js';
import { operate, signed } from '../operators.js';
import {
  childrenOf,
  type Entry,
  entriesOf,
  entryOf,
  lastOfEachKey,
  literalOf,
  memberValue,
  needed,
  type Static,
  withoutRepeats,
} from '../static.js';
import { decodeEscapes, itemsOf, partsOf, readNumber, type Syntax, splitAt } from '../syntax.js';

export interface PythonScope {
  readonly syntax: Syntax;
  readonly constants: Constants;
  /** Undefined for a name that the project does not define, such as `str`. */
  resolve(name: string): Static | undefined;
}

export interface Arguments {
  readonly positional: readonly SyntaxNode[][];
  readonly named: ReadonlyMap<string, SyntaxNode[]>;
}

/** Calls whose result is their argument in another form. `_` marks a text for translation. */
const WRAPPER =
  /^(?:frozenset|set|tuple|list|dict|OrderedDict|MappingProxyType|frozendict|get_args|_|gettext(?:_lazy)?)$/;

/** The last word of a dotted name: `Enum` of `enum.Enum`. */
export function lastWordOf(node: SyntaxNode | null | undefined, syntax: Syntax): string {
  return /\w*$/.exec(syntax.textOf(node))?.[0] ?? '';
}

export function argumentsOf(call: SyntaxNode | null | undefined, syntax: Syntax): Arguments {
  const items = itemsOf(call?.getChild('ArgList'));
  const isNamed = (item: readonly SyntaxNode[]): boolean => item[1]?.name === 'AssignOp';
  return {
    positional: items.filter((item) => !isNamed(item)),
    named: new Map(items.filter(isNamed).map((item) => [syntax.textOf(item[0]), item.slice(2)])),
  };
}

/** Reads one expression, or a tuple without parentheses. It may be computed. */
export function readPart(nodes: readonly SyntaxNode[] | undefined, scope: PythonScope): Static | undefined {
  const [first] = nodes ?? [];
  if (!nodes || !first) return undefined;
  const { syntax } = scope;
  return syntax.part(first, () => {
    if (nodes.length === 1) return readExpression(first, scope);
    const items = splitAt(',', nodes);
    return nodes.some(({ name }) => name === ',')
      ? readList(first, items, scope)
      : syntax.refuseComputed(first.parent ?? first);
  });
}

export function readExpression(node: SyntaxNode, scope: PythonScope): Static {
  const { syntax, constants } = scope;
  const written = syntax.textOf(node);
  switch (node.name) {
    case 'String':
    case 'FormatString':
      return syntax.scalar(node, readString(written));
    case 'ContinuedString': {
      const pieces = partsOf(node).map((piece) => literalOf(readExpression(piece, scope)));
      return syntax.scalar(node, pieces.join(''));
    }
    case 'Number':
      return syntax.scalar(node, readNumber(written));
    case 'Boolean':
      return syntax.scalar(node, written === 'True');
    case 'None':
      return syntax.scalar(node, null);
    case 'UnaryExpression':
      return syntax.scalar(
        node,
        signed(syntax.textOf(node.firstChild), literalOf(readPart(partsOf(node).slice(1), scope))),
      );
    case 'BinaryExpression':
      return readBinary(node, scope);
    case 'ParenthesizedExpression':
      return readPart(partsOf(node).slice(1, -1), scope) ?? syntax.refuseComputed(node);
    case 'ArrayExpression':
    case 'TupleExpression':
    case 'SetExpression':
      return readList(node, itemsOf(node), scope);
    case 'DictionaryExpression':
      return {
        ...syntax.positionOf(node),
        shape: 'object',
        entries: lastOfEachKey(itemsOf(node).flatMap((item) => readEntries(item, node, scope))),
      };
    case 'VariableName':
      return constants.usedAt(scope.resolve(written) ?? syntax.refuseComputed(node), syntax.placeOf(node));
    case 'MemberExpression':
      return readMember(node, scope);
    case 'CallExpression':
      return readCall(node, scope);
    default:
      return syntax.refuseComputed(node);
  }
}

function readString(written: string): string | undefined {
  const [, prefix = '', , content] = /^([a-z]*)("""|'''|"|')([\s\S]*)\2$/i.exec(written) ?? [];
  if (content === undefined || (/[ft]/i.test(prefix) && /[{}]/.test(content))) return undefined;
  return /r/i.test(prefix) ? content : decodeEscapes(content);
}

function readList(node: SyntaxNode, items: readonly SyntaxNode[][], scope: PythonScope): Static {
  const read = items.flatMap((item) => {
    const [first, spread] = item;
    return first?.name === '*' && spread
      ? elementsOf(readExpression(spread, scope), spread, scope)
      : (readPart(item, scope) ?? []);
  });
  return { ...scope.syntax.positionOf(node), shape: 'list', items: read };
}

/** What iterating gives: an enum's members, or a dictionary's keys. */
function elementsOf(value: Static, node: SyntaxNode, { syntax }: PythonScope): readonly Static[] {
  if (value.shape === 'enum') return value.entries.map((entry) => memberValue(entry, value));
  if (value.shape === 'object')
    return value.entries.map(({ key, place }) => ({ place, shape: 'scalar', value: key }));
  return needed(value).shape === 'list' ? childrenOf(value) : syntax.refuseComputed(node);
}

function readEntries(
  item: readonly SyntaxNode[],
  dictionary: SyntaxNode,
  scope: PythonScope,
): readonly Entry[] {
  const [first, second] = item;
  if (first?.name === '**' && second)
    return entriesOf(needed(readExpression(second, scope))) ?? scope.syntax.refuseComputed(second);
  const [key, value] = splitAt(':', item).map((side) => readPart(side, scope));
  return [(key && value && entryOf(key, value)) ?? scope.syntax.refuseComputed(first ?? dictionary)];
}

function readBinary(node: SyntaxNode, scope: PythonScope): Static {
  const { syntax } = scope;
  const parts = partsOf(node);
  const operator = syntax.textOf(parts[1]);
  const [left, right] = [parts[0], parts.at(-1)].map((side) => side && needed(readExpression(side, scope)));
  if (!left || !right) return syntax.refuseComputed(node);
  const place = syntax.placeOf(node);
  if (left.shape === 'object' && right.shape === 'object' && operator === '|')
    return { place, shape: 'object', entries: lastOfEachKey([...left.entries, ...right.entries]) };
  if (left.shape !== 'list') return syntax.scalar(node, operate(operator, literalOf(left), literalOf(right)));
  // `Literal["a"] | None` is a type, whose None is no name.
  const added = literalOf(right) === null ? [] : elementsOf(right, node, scope);
  if (operator === '+' || operator === '|')
    return { place, shape: 'list', items: withoutRepeats([...left.items, ...added]) };
  const removed = new Set(added.map((item) => literalOf(needed(item))));
  return operator === '-'
    ? { ...left, items: left.items.filter((item) => !removed.has(literalOf(item))) }
    : syntax.refuseComputed(node);
}

function readMember(node: SyntaxNode, scope: PythonScope): Static {
  const { syntax } = scope;
  const [owner, subscript, property] = partsOf(node);
  const generic = subscript?.name === 'Subscript' ? lastWordOf(owner, syntax) : '';
  if (/^(?:Literal|Union|Optional)$/.test(generic)) {
    const options = childrenOf(readList(node, itemsOf(subscript), scope)).filter(
      (option) => generic === 'Literal' || literalOf(option) !== null,
    );
    const items = options.flatMap((option) =>
      option.shape === 'scalar' ? option : elementsOf(option, node, scope),
    );
    return { ...syntax.positionOf(node), shape: 'list', items: withoutRepeats(items) };
  }
  if (generic === 'Annotated') return readPart(itemsOf(subscript)[0], scope) ?? syntax.refuseComputed(node);
  const value = owner && needed(readExpression(owner, scope));
  const key = property ? syntax.textOf(property) : String(literalOf(readPart(itemsOf(subscript)[0], scope)));
  if (value?.shape === 'scalar' && value.label !== undefined && (key === 'value' || key === 'name'))
    return syntax.scalar(node, key === 'name' ? value.label : value.value);
  const entry = value && entriesOf(value)?.find((one) => one.key === key);
  return value && entry
    ? { ...memberValue(entry, value), place: syntax.placeOf(node) }
    : syntax.refuseComputed(node);
}

function readCall(node: SyntaxNode, scope: PythonScope): Static {
  const { syntax } = scope;
  const place = syntax.placeOf(node);
  const callee = lastWordOf(node.firstChild, syntax);
  const { positional, named } = argumentsOf(node, syntax);
  const [first] = positional;
  const isWrapper = WRAPPER.test(callee) && positional.length + Math.min(named.size, 1) <= 1;
  if (isWrapper && first) {
    const argument = needed(readPart(first, scope) ?? syntax.refuseComputed(node));
    if (/^(?:frozenset|set|tuple|list)$/.test(callee))
      return { place, shape: 'list', items: elementsOf(argument, node, scope) };
    return /dict$/i.test(callee) && argument.shape !== 'object' ? syntax.refuseComputed(node) : argument;
  }
  if (isWrapper && !/dict$/i.test(callee)) return { place, shape: 'list', items: [] };
  // A class that is called with keywords alone is a record, as `dict` is.
  if (!isWrapper && (first || named.size === 0 || !/^[A-Z]/.test(callee))) return syntax.refuseComputed(node);
  const entries = [...named].flatMap(([key, nodes]) => {
    const value = readPart(nodes, scope);
    return value ? { place: value.place, key, value } : [];
  });
  return { place, shape: 'object', entries };
}
