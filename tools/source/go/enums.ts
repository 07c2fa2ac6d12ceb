import { wordsOf } from '../../compile/names.js';
import type { Entry, Static } from '../static.js';
import { refuse } from '../unreadable.js';
import type { GoBinding, GoScope } from './bindings.js';

/** Go has no enums: a type stands for its constants, in whichever file of the package they are. */
export function readTypedConstants({ name, syntax, spec }: GoBinding, scope: GoScope): Static {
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
    const value = member.syntax.part(member.spec, () => scope.read(member));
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
export function shortName(name: string, type: string): string {
  const ofType = new Set(wordsOf(type).map((word) => word.toLowerCase()));
  const isOwn = wordsOf(name).map((word) => !ofType.has(word.toLowerCase()));
  return (
    wordsOf(name)
      .slice(isOwn.indexOf(true), isOwn.lastIndexOf(true) + 1)
      .join('') || name
  );
}
