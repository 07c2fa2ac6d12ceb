import type { SyntaxNode } from '@lezer/common';
import { overridden, type Property, type Static } from '../static.js';
import { partsOf, type Syntax } from '../syntax.js';
import { findBinding, type GoScope } from './bindings.js';

const TAGS = ['json', 'yaml', 'toml', 'mapstructure', 'koanf', 'env', 'envconfig', 'form'];

export function readStruct(struct: SyntaxNode, syntax: Syntax, scope: GoScope): Static {
  const fields = struct.getChild('StructBody')?.getChildren('FieldDecl') ?? [];
  const properties = fields.flatMap((field) => readField(field, syntax, scope));
  return { place: syntax.placeOf(struct), shape: 'interface', properties: overridden([], properties) };
}

/** A field goes by its own name, and by each that its tags give it. */
function readField(field: SyntaxNode, syntax: Syntax, scope: GoScope): readonly Property[] {
  const tags = tagsOf(field, syntax);
  const aliases = Object.fromEntries(
    TAGS.map((tag) => [tag, tags.get(tag)?.split(',')[0] ?? '']).filter(([, name]) => name),
  );
  const type = syntax.textOf(partsOf(field).findLast(({ name }) => name !== 'String'));
  const readType = (): Static =>
    scope.read(findBinding(type.replace(/^[*[\]]+/, ''), scope) ?? syntax.refuseComputed(field));
  const names = field.getChildren('FieldName').map((name) => syntax.textOf(name));
  const given = Object.values(aliases);
  if (given.length > 0 && given.every((name) => name === '-')) return [];
  const isInline = [...tags.values()].some((tag) => /,(?:inline|squash)\b/.test(tag));
  if (isInline || (names.length === 0 && given.length === 0)) {
    const embedded = readType();
    return embedded.shape === 'interface' ? embedded.properties : [];
  }
  const stated = statedDefault(tags);
  const traits = {
    type,
    aliases,
    readType,
    default: stated === undefined ? undefined : syntax.scalar(field, stated),
  };
  return (names.length > 0 ? names : [type])
    .filter((name) => /^\P{Ll}/u.test(name))
    .map((name) => ({ ...syntax.positionOf(field), ...traits, name }));
}

/** Each library of settings has its own tag for a default. */
function statedDefault(tags: ReadonlyMap<string, string>): string | undefined {
  const inEnvTag = /,\s*default=(.*)/.exec(tags.get('env') ?? '')?.[1];
  return tags.get('default') ?? tags.get('envDefault') ?? tags.get('env-default') ?? inEnvTag;
}

export function tagsOf(field: SyntaxNode, syntax: Syntax): Map<string, string> {
  const tags = syntax.textOf(field.getChild('String')).matchAll(/([\w-]+):"([^"]*)"/g);
  return new Map(Array.from(tags, ([, key = '', text = '']) => [key, text]));
}
