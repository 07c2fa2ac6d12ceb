import { posix } from 'node:path';
import type { SyntaxNode } from '@lezer/common';
import { parser } from '@lezer/go';
import { wordsOf } from '../compile/names.js';
import { Constants } from './constants.js';
import { type Files, type OpenFile, onceEach, type VariableRead } from './language.js';
import { operate } from './operators.js';
import { type Entry, entryOf, literalOf, needed, overridden, type Property, type Static } from './static.js';
import { ancestorOf, decodeEscapes, itemsOf, partsOf, readNumber, Syntax, splitAt } from './syntax.js';
import { refuse, refuseChanged } from './unreadable.js';
import { variableOf, variablesOfFields } from './variables.js';

/** A constant, a variable or a type at the top of a file. */
interface GoBinding {
  readonly name: string;
  readonly syntax: Syntax;
  readonly declaration: SyntaxNode;
  readonly spec: SyntaxNode;
  readonly value?: SyntaxNode;
  /** A constant's type, be it written, repeated from the line above or given by a conversion. */
  readonly type?: string;
  readonly iota: number;
}

interface GoFile {
  readonly syntax: Syntax;
  readonly bindings: readonly GoBinding[];
}

interface GoScope {
  readonly constants: Constants;
  /** The bindings of those files of the package whose text has the pattern. */
  bindingsNear(pattern: RegExp): readonly GoBinding[];
}

const TAGS = ['json', 'yaml', 'toml', 'mapstructure', 'koanf', 'env', 'envconfig', 'form'];
const BUILT_IN = /^(?:string|bool|byte|rune|u?int\d*|float\d+|any|error)$/;

export function opener(files: Files): OpenFile {
  const open = onceEach(files, parseFile);
  return (file) => {
    const own = open(file);
    if (!own) return undefined;
    const bindingsNear = (pattern: RegExp): GoBinding[] => {
      const siblings = siblingsOf(file, files).filter((sibling) => {
        const text = files.read(sibling);
        return text && ('findings' in text || pattern.test(text.value));
      });
      return [own, ...siblings.map(open)].flatMap((one) => one?.bindings ?? []);
    };
    return {
      names: own.bindings
        .filter(({ declaration }) => declaration.name !== 'ConstDecl')
        .map(({ name }) => name),
      find(name) {
        const binding = own.bindings.find((one) => one.name === name);
        return (
          binding && {
            code: own.syntax.textOf(binding.declaration),
            read: () => readBinding(binding, { bindingsNear, constants: new Constants() }),
          }
        );
      },
      readVariables: () => readVariables(own, { bindingsNear, constants: new Constants() }),
    };
  };
}

function siblingsOf(file: string, files: Files): string[] {
  const folder = posix.dirname(file);
  const names = files
    .list(folder)
    .filter((name) => /(?<!_test)\.go$/.test(name) && name !== posix.basename(file));
  const siblings = names.map((name) => posix.join(folder, name));
  files.preload(siblings);
  return siblings;
}

function parseFile(file: string, text: string): GoFile {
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

function findBinding(name: string, scope: GoScope): GoBinding | undefined {
  if (BUILT_IN.test(name) || !/^\w+$/.test(name)) return undefined;
  return scope
    .bindingsNear(new RegExp(`^(?:\\t|(?:const|var|type) )(?:\\w+, )*${name}\\b(?![(.:])`, 'm'))
    .find((one) => one.name === name);
}

function readBinding(binding: GoBinding, scope: GoScope): Static {
  const { name, syntax, declaration, spec, value } = binding;
  return scope.constants.read(`${syntax.file}#${name}`, name, syntax.placeOf(spec), () => {
    syntax.refuseFaults(declaration, 'FunctionLiteral');
    const struct = spec.name === 'TypeSpec' ? spec.getChild('StructType') : null;
    if (spec.name === 'TypeSpec')
      return struct ? readStruct(struct, syntax, scope) : readTypedConstants(binding, scope);
    const change = spec.name === 'VarSpec' ? findChange(name, syntax) : undefined;
    if (change) refuseChanged(syntax.placeOf(change), name);
    const read = needed(readExpression(value ?? spec, binding, scope));
    return read.shape === 'scalar' && binding.type ? { ...read, label: shortName(name, binding.type) } : read;
  });
}

function findChange(name: string, syntax: Syntax): SyntaxNode | undefined {
  const change = new RegExp(`^(?:delete\\(|clear\\(|maps\\.Copy\\()?${name}\\b`);
  return syntax.findAll('Assignment', 'ExprStatement').find((node) => {
    const [opening] = change.exec(syntax.textOf(node)) ?? [];
    return opening !== undefined && (node.name === 'Assignment' || opening !== name);
  });
}

/** Go has no enums: a type stands for its constants, in whichever file of the package they are. */
function readTypedConstants({ name, syntax, spec }: GoBinding, scope: GoScope): Static {
  const members = scope
    .bindingsNear(new RegExp(`\\b${name}\\s*=|=\\s*${name}\\(`))
    .filter(({ type }) => type === name);
  if (members.length === 0)
    refuse(
      syntax.placeOf(spec),
      `no constant has the type ${name}`,
      'name a type that has constants, a map, a slice or a struct.',
    );
  const entries = members.map((member): Entry => {
    member.syntax.refuseFaults(member.declaration);
    const value = member.syntax.part(member.spec, () => readBinding(member, scope));
    return {
      ...member.syntax.positionOf(member.spec),
      key: member.name,
      aliases: { short: shortName(member.name, name) },
      value,
    };
  });
  return { place: syntax.placeOf(spec), shape: 'enum', entries };
}

/** `Open` for `StateOpen` or `OpenState`, of the type `OrderState`. */
function shortName(name: string, type: string): string {
  const ofType = new Set(wordsOf(type).map((word) => word.toLowerCase()));
  const isOwn = wordsOf(name).map((word) => !ofType.has(word.toLowerCase()));
  return (
    wordsOf(name)
      .slice(isOwn.indexOf(true), isOwn.lastIndexOf(true) + 1)
      .join('') || name
  );
}

type Setting = Pick<GoBinding, 'syntax' | 'iota'>;

function readExpression(node: SyntaxNode, setting: Setting, scope: GoScope): Static {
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
        : syntax.scalar(node, operate(syntax.textOf(first), 0, literalOf(read(second))));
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
        readBinding(findBinding(written, scope) ?? syntax.refuseComputed(node), scope),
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

function isType(name: string, scope: GoScope): boolean {
  return BUILT_IN.test(name) || findBinding(name, scope)?.spec.name === 'TypeSpec';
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

/** A field goes by its own name, and by each that its tags give it. */
function readStruct(struct: SyntaxNode, syntax: Syntax, scope: GoScope): Static {
  const properties = (struct.getChild('StructBody')?.getChildren('FieldDecl') ?? []).flatMap(
    (field): readonly Property[] => {
      const tags = new Map(
        Array.from(syntax.textOf(field.getChild('String')).matchAll(/(\w+):"([^"]*)"/g), ([, key, text]) => [
          key,
          text,
        ]),
      );
      const aliases = Object.fromEntries(
        TAGS.map((tag) => [tag, tags.get(tag)?.split(',')[0] ?? '']).filter(([, name]) => name),
      );
      const type = syntax.textOf(partsOf(field).findLast(({ name }) => name !== 'String'));
      const readType = (): Static =>
        readBinding(findBinding(type.replace(/^[*[\]]+/, ''), scope) ?? syntax.refuseComputed(field), scope);
      const names = field.getChildren('FieldName').map((name) => syntax.textOf(name));
      const given = Object.values(aliases);
      if (given.length > 0 && given.every((name) => name === '-')) return [];
      const isInline = [...tags.values()].some((tag) => /,(?:inline|squash)\b/.test(tag ?? ''));
      if (isInline || (names.length === 0 && given.length === 0)) {
        const embedded = readType();
        return embedded.shape === 'interface' ? embedded.properties : [];
      }
      const stated = tags.get('default') ?? tags.get('envDefault');
      const traits = {
        type,
        aliases,
        readType,
        default: stated === undefined ? undefined : syntax.scalar(field, stated),
      };
      return (names.length > 0 ? names : [type])
        .filter((name) => /^\P{Ll}/u.test(name))
        .map((name) => ({ ...syntax.positionOf(field), ...traits, name }));
    },
  );
  return { place: syntax.placeOf(struct), shape: 'interface', properties: overridden([], properties) };
}

function readVariables({ syntax, bindings }: GoFile, scope: GoScope): VariableRead[] {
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
  return [
    ...calls,
    ...structs.flatMap((binding) =>
      variablesOfFields(syntax.part(binding.spec, () => readBinding(binding, scope))),
    ),
  ];
}
