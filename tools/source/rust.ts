import type { SyntaxNode } from '@lezer/common';
import { parser } from '@lezer/rust';
import { Constants } from './constants.js';
import { type Files, type OpenFile, onceEach, type VariableRead } from './language.js';
import { operate } from './operators.js';
import {
  type Entry,
  entriesOf,
  literalOf,
  memberValue,
  needed,
  type Property,
  type Static,
} from './static.js';
import { ancestorOf, decodeEscapes, itemsOf, partsOf, readNumber, Syntax } from './syntax.js';
import { variableOf } from './variables.js';

interface RustScope {
  readonly syntax: Syntax;
  /** An item within `mod a` is `a.NAME`. */
  readonly items: ReadonlyMap<string, SyntaxNode>;
  readonly constants: Constants;
}

/** What `#[serde(…)]` says. A flag has no text. */
type Options = ReadonlyMap<string, string>;

const upperFirst = (word: string): string => word.replace(/^./, (first) => first.toUpperCase());

/** The choices of `rename_all`. Each takes the name, and its words in lower case. */
const CASES: Readonly<Record<string, (name: string, words: readonly string[]) => string>> = {
  lowercase: (name) => name.toLowerCase(),
  UPPERCASE: (name) => name.toUpperCase(),
  PascalCase: (_, words) => words.map(upperFirst).join(''),
  camelCase: (_, [first, ...rest]) => first + rest.map(upperFirst).join(''),
  snake_case: (_, words) => words.join('_'),
  SCREAMING_SNAKE_CASE: (_, words) => words.join('_').toUpperCase(),
  'kebab-case': (_, words) => words.join('-'),
  'SCREAMING-KEBAB-CASE': (_, words) => words.join('-').toUpperCase(),
};

export function opener(files: Files): OpenFile {
  return onceEach(files, (file, text) => {
    const syntax = new Syntax(parser, file, text);
    const items = new Map(itemsIn(syntax.top, '', syntax));
    const newScope = (): RustScope => ({ syntax, items, constants: new Constants() });
    return {
      names: [...items.keys()],
      find(name) {
        const item = items.get(name);
        return (
          item && { code: syntax.textOf(withAttributes(item)), read: () => readItem(name, item, newScope()) }
        );
      },
      readVariables: () => readVariables(newScope()),
    };
  });
}

function itemsIn(list: SyntaxNode | null, prefix: string, syntax: Syntax): [string, SyntaxNode][] {
  return partsOf(list).flatMap((node): [string, SyntaxNode][] => {
    const item = (node.name === 'AttributeItem' && node.lastChild) || node;
    const name = prefix + syntax.textOf(item.getChild('BoundIdentifier') ?? item.getChild('TypeIdentifier'));
    if (item.name === 'ModItem')
      return /\btests$/.test(name) ? [] : itemsIn(item.getChild('DeclarationList'), `${name}.`, syntax);
    return /^(?:Enum|Struct|Const|Static|Function)Item$/.test(item.name) ? [[name, item]] : [];
  });
}

function withAttributes(item: SyntaxNode): SyntaxNode {
  return item.parent?.name === 'AttributeItem' ? item.parent : item;
}

function readItem(name: string, item: SyntaxNode, scope: RustScope): Static {
  const { syntax, constants } = scope;
  return constants.read(name, name, syntax.placeOf(item), () => {
    syntax.refuseFaults(withAttributes(item), 'Block');
    if (item.name === 'EnumItem') return readEnum(item, scope);
    if (item.name === 'StructItem') return readStruct(item, scope);
    return needed(
      readExpression(item.name === 'FunctionItem' ? item : (partsOf(item).at(-2) ?? item), scope),
    );
  });
}

/** Where a name differs by direction, it is the one that is written. */
function optionsOf(node: SyntaxNode, syntax: Syntax): Options {
  const options = new Map<string, string>();
  const collect = (tokens: readonly SyntaxNode[], isSerde: boolean): void => {
    const [key, second, third] = tokens;
    const name = syntax.textOf(key);
    const inner = second?.name === 'ParenthesizedTokens' ? itemsOf(second) : [];
    const value =
      third ?? (inner.find(([direction]) => syntax.textOf(direction) === 'serialize') ?? inner[0])?.[2];
    if (isSerde) options.set(name, syntax.textOf(value).slice(1, -1));
    else for (const item of inner) collect(item, name === 'serde');
  };
  for (
    let above = node.prevSibling;
    above && /Attribute$|Comment$/.test(above.name);
    above = above.prevSibling
  )
    collect(partsOf(above.getChild('MetaItem')), false);
  return options;
}

/** serde starts a word at each capital of a variant, so `HTTPError` becomes `h_t_t_p_error`. */
function serdeName(name: string, own: Options, outer: Options): string {
  const words = name.split(/^\p{Lu}/u.test(name) ? /(?=\p{Lu})/u : '_').map((word) => word.toLowerCase());
  const style = outer.get('rename_all') ?? '';
  return own.get('rename') ?? (Object.hasOwn(CASES, style) ? CASES[style]?.(name, words) : undefined) ?? name;
}

/** An enum that serde renames is its names as text. Any other is its variants with their discriminants. */
function readEnum(item: SyntaxNode, scope: RustScope): Static {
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

function readStruct(item: SyntaxNode, scope: RustScope): Static {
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

function readNamed(name: string, node: SyntaxNode, scope: RustScope): Static {
  const { syntax, items, constants } = scope;
  return constants.usedAt(
    readItem(name, items.get(name) ?? syntax.refuseComputed(node), scope),
    syntax.placeOf(node),
  );
}

function readExpression(node: SyntaxNode, scope: RustScope): Static {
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
      return syntax.scalar(node, operate(syntax.textOf(first), 0, literalOf(read(second))));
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

/** `env::var("A").unwrap_or("1")`, and `env!("A")`. */
function readVariables(scope: RustScope): VariableRead[] {
  const { syntax } = scope;
  return syntax.findAll('CallExpression', 'MacroInvocation').flatMap((call) => {
    const callee = syntax.textOf(call.firstChild);
    const list = call.getChild('ArgList');
    const [name, second] = /^[\w:.]*env[\w:.]*$/i.test(callee)
      ? itemsOf(list ?? call.getChild('ParenthesizedTokens')).flat()
      : [];
    // Cargo sets its own variables while it builds. A method called `env` sets one for a child process.
    if (!name || syntax.textOf(name).startsWith('"CARGO_') || callee.endsWith('.env')) return [];
    const isUnwrapped = /^unwrap_or(?:_else)?$/.test(syntax.textOf(call.parent?.getChild('FieldIdentifier')));
    const fallback = isUnwrapped ? itemsOf(call.parent?.nextSibling)[0]?.[0] : list && second;
    return variableOf({
      callee,
      isStandard: /\benv::var(?:_os)?$/.test(callee),
      caller: syntax.textOf(ancestorOf(call, 'FunctionItem')?.getChild('BoundIdentifier')),
      place: syntax.placeOf(name),
      readName: () => readExpression(name, scope),
      readFallback: fallback ? () => readExpression(fallback, scope) : undefined,
    });
  });
}
