import type { SyntaxNode } from '@lezer/common';
import { overridden, type Property, type Static } from '../static.js';
import { partsOf, type Syntax } from '../syntax.js';
import { findBinding, type GoScope } from './bindings.js';

const TAGS = ['json', 'yaml', 'toml', 'mapstructure', 'koanf', 'env', 'envconfig', 'form'];

/** A field goes by its own name, and by each that its tags give it. */
export function readStruct(struct: SyntaxNode, syntax: Syntax, scope: GoScope): Static {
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
        scope.read(findBinding(type.replace(/^[*[\]]+/, ''), scope) ?? syntax.refuseComputed(field));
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
