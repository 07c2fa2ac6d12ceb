import type * as Babel from '@babel/types';
import { needed, overridden, type Property, type Static } from '../static.js';
import { textOf } from './module.js';
import { positionOf, readPart, refuseComputed, type Scope } from './scope.js';
import { readKeyText } from './values.js';

export function readInterface(node: Babel.TSInterfaceDeclaration, scope: Scope): Static {
  const inherited = (node.extends ?? []).reduce<Property[]>(
    (earlier, parent) => overridden(earlier, propertiesOf(scope.readType(parent, scope), parent, scope)),
    [],
  );
  const properties = overridden(inherited, readProperties(node.body.body, scope));
  return { ...positionOf(scope, node), shape: 'interface', properties };
}

export function propertiesOf(type: Static, node: Babel.Node, scope: Scope): readonly Property[] {
  if (type.shape === 'interface') return type.properties;
  if (needed(type).shape !== 'object' || type.shape !== 'object') return refuseComputed(scope, node);
  return type.entries.map(({ key, value, ...position }) => ({
    ...position,
    name: key,
    type: 'unknown',
    isOptional: false,
    readType: () => value,
  }));
}

/** An overloaded method is one property for each of its signatures. */
export function readProperties(members: readonly Babel.TSTypeElement[], scope: Scope): Property[] {
  return members.map((member): Property => {
    const position = positionOf(scope, member);
    const annotation = member.typeAnnotation;
    if (member.type !== 'TSPropertySignature' && member.type !== 'TSMethodSignature') {
      const name = oneLine(scope.module.text.slice(member.start ?? 0, annotation?.start ?? member.end ?? 0));
      return {
        ...position,
        name,
        type: annotation ? oneLine(textOf(scope.module, annotation)) : '',
        isOptional: true,
        isSignature: true,
      };
    }
    return {
      ...position,
      name: readKeyText(member.key, member.computed, scope),
      type: oneLine(scope.module.text.slice(member.key.end ?? 0, member.end ?? 0).replace(/^\]/, '')),
      isOptional: member.optional === true,
      readType: () =>
        scope.readType(
          member.type === 'TSPropertySignature' && annotation ? annotation.typeAnnotation : member,
          scope,
        ),
    };
  });
}

function oneLine(signature: string): string {
  return signature
    .replace(/('[^'\n]*'|"[^"\n]*")|\/\*[\s\S]*?\*\/|\/\/.*/g, '$1')
    .replace(/^\s*\??\s*:?|[;,]$/g, '')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^\| /, '');
}

/** A class is read as its public fields, whose initialisers are their defaults. */
export function readClass(node: Babel.ClassDeclaration, scope: Scope): Static {
  const { superClass } = node;
  const inherited = superClass
    ? propertiesOf(scope.readExpression(superClass, scope), superClass, scope)
    : [];
  const own = node.body.body.flatMap((member): Property[] => {
    if (member.type !== 'ClassProperty' && member.type !== 'ClassAccessorProperty') return [];
    if (member.static || (member.accessibility ?? 'public') !== 'public' || member.key.type === 'PrivateName')
      return [];
    const annotation =
      member.typeAnnotation?.type === 'TSTypeAnnotation' ? member.typeAnnotation.typeAnnotation : undefined;
    const isMarkedOptional = member.decorators?.some((decorator) =>
      /Optional\b/.test(textOf(scope.module, decorator)),
    );
    return [
      {
        ...positionOf(scope, member),
        name: readKeyText(member.key, member.computed, scope),
        type: annotation ? oneLine(textOf(scope.module, annotation)) : '',
        isOptional: Boolean(member.optional || member.value || isMarkedOptional),
        default: member.value ? readPart(member.value, { ...scope, meaning: 'value' }) : undefined,
        readType: () => scope.readType(annotation ?? member, scope),
      },
    ];
  });
  return { ...positionOf(scope, node), shape: 'interface', properties: overridden(inherited, own) };
}
