import type { Definition } from '../../compile/model.js';
import type { Exports } from './literal.js';

/**
 * Leaves out each export that gives way, if its name is in use. That holds across modules, since a project may
 * re-export them all from one file.
 */
export function giveWay(all: ReadonlyMap<Definition, Exports>): Map<Definition, Exports> {
  const taken = new Set([...all].flatMap(([definition, exported]) => firmNames(definition, exported)));
  const isKept = ([identifier, , precedence]: Exports[number]): boolean => {
    const isFree = !taken.has(identifier);
    taken.add(identifier);
    return isFree || precedence !== 'gives-way';
  };
  return new Map([...all].map(([definition, exported]) => [definition, exported.filter(isKept)]));
}

function firmNames({ kind, name }: Definition, exported: Exports): string[] {
  const firm = exported.filter(([, , precedence]) => !precedence).map(([identifier]) => identifier);
  return kind === 'schema' ? [name, `${name}Schema`, ...firm] : firm;
}
