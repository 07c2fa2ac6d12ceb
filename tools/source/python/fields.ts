import type { SyntaxNode } from '@lezer/common';
import { literalOf, type Property, type Static, valueAt } from '../static.js';
import { itemsOf } from '../syntax.js';
import { bindingsIn, type PythonBinding } from './module.js';
import {
  type Arguments,
  argumentsOf,
  lastWordOf,
  type PythonScope,
  readExpression,
  readPart,
} from './values.js';

/** What a class says of all its fields. */
export interface ClassSettings {
  /** Only a class of settings has one, though it may be empty. Null if it is computed. */
  readonly variablePrefix?: string | null;
  /** For a TypedDict, whose keys have no defaults. */
  readonly isTotal?: boolean;
}

export function settingsOf(
  definition: SyntaxNode,
  bindings: readonly PythonBinding[],
  inheritedPrefix: ClassSettings['variablePrefix'],
  scope: PythonScope,
): ClassSettings {
  const { syntax } = scope;
  const heading = syntax.textOf(definition.getChild('ArgList'));
  const keywords = argumentsOf(definition, syntax).named;
  if (/\bTypedDict\b/.test(heading) || keywords.has('total'))
    return { isTotal: literalOf(readPart(keywords.get('total'), scope)) !== false };
  if (inheritedPrefix === undefined && !/\bBaseSettings\b/.test(heading)) return {};
  const named = (wanted: string, among: readonly PythonBinding[]): PythonBinding | undefined =>
    among.find(({ name }) => name === wanted);
  const config = named('model_config', bindings)?.value;
  const written =
    keywords.get('env_prefix') ??
    argumentsOf(config?.[0], syntax).named.get('env_prefix') ??
    named('env_prefix', bindingsIn(named('Config', bindings)?.definition?.getChild('Body'), syntax))?.value;
  const given = readPart(written, scope) ?? valueAt(readPart(config, scope), 'env_prefix');
  if (!given) return { variablePrefix: inheritedPrefix === undefined ? '' : inheritedPrefix };
  return { variablePrefix: literalOf(given)?.toString() ?? null };
}

/** A field of a dataclass, a pydantic model or a TypedDict. */
export function readField(
  { name, annotation, value }: PythonBinding,
  { isTotal, variablePrefix }: ClassSettings,
  scope: PythonScope,
): Omit<Property, 'place'> {
  const { syntax } = scope;
  const type = syntax.textOf(annotation).replace(/\s+/g, ' ');
  const readType = annotation && (() => readExpression(annotation, scope));
  if (isTotal !== undefined)
    return {
      name,
      type,
      readType,
      isOptional: /\bNotRequired\[/.test(type) || (!isTotal && !/\bRequired\[/.test(type)),
    };
  const isFieldCall = (node: SyntaxNode | undefined): boolean =>
    node?.name === 'CallExpression' && /^(?:[fF]ield|ib|attrib)$/.test(lastWordOf(node.firstChild, syntax));
  const call = [...value, ...itemsOf(annotation?.getChild('Subscript')).flat()].find(isFieldCall);
  const options = argumentsOf(call, syntax);
  const textAt = (key: string): string | undefined =>
    literalOf(readPart(options.named.get(key), scope))?.toString();
  const given = value.length > 0 && call !== value[0] ? readPart(value, scope) : defaultIn(options, scope);
  const aliasKey = ['validation_alias', 'alias', 'env'].find((key) => options.named.has(key));
  const alias = aliasKey && textAt(aliasKey);
  const description = textAt('description');
  return {
    name,
    type,
    readType,
    isOptional: given !== undefined,
    default: given ?? 'none',
    aliases: alias === undefined ? {} : { alias },
    hasComputedVariable: variablePrefix !== undefined && aliasKey !== undefined && alias === undefined,
    ...(description && { comment: description }),
  };
}

function defaultIn({ positional, named }: Arguments, scope: PythonScope): Static | undefined {
  const nodes = named.get('default') ?? positional[0];
  if (nodes) return nodes[0]?.name === 'Ellipsis' ? undefined : readPart(nodes, scope);
  const [factory] = named.get('default_factory') ?? named.get('factory') ?? [];
  if (!factory) return undefined;
  const place = scope.syntax.placeOf(factory);
  const written = scope.syntax.textOf(factory);
  if (/^(?:list|set|tuple)$/.test(written)) return { place, shape: 'list', items: [] };
  if (written === 'dict') return { place, shape: 'object', entries: [] };
  return readPart([(factory.name === 'LambdaExpression' && factory.lastChild) || factory], scope);
}
