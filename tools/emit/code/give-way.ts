import type { Definition } from '../../compile/model.js';
import type { Exports } from './literal.js';

/** The names that one document's modules would export. */
export interface Claims {
  readonly firm: readonly string[];
  /** Those that give way, in their order. */
  readonly yielding: readonly string[];
}

export function claimsOf(all: ReadonlyMap<Definition, Exports>): Claims {
  return {
    firm: [...all].flatMap(([definition, exported]) => firmNames(definition, exported)),
    yielding: [...all.values()]
      .flat()
      .filter(givesWay)
      .map(([identifier]) => identifier),
  };
}

/**
 * For each document, the positions among its yielding names of those that are in use. That holds across modules, since
 * a project may re-export them all from one file.
 */
export function findTaken(claims: readonly Claims[]): number[][] {
  // Few names give way, and a project has thousands that do not.
  const contested = new Set(claims.flatMap(({ yielding }) => yielding));
  const taken = new Set<string>();
  for (const { firm } of contested.size > 0 ? claims : [])
    for (const name of firm) if (contested.has(name)) taken.add(name);
  return claims.map(({ yielding }) =>
    yielding.flatMap((identifier, position) => {
      const isTaken = taken.has(identifier);
      taken.add(identifier);
      return isTaken ? position : [];
    }),
  );
}

export function leaveOut(
  all: ReadonlyMap<Definition, Exports>,
  positions: readonly number[],
): Map<Definition, Exports> {
  const yielding = [...all.values()].flat().filter(givesWay);
  const taken = new Set(positions.map((position) => yielding[position]));
  return new Map(
    [...all].map(([definition, exported]) => [definition, exported.filter((one) => !taken.has(one))]),
  );
}

function givesWay([, , precedence]: Exports[number]): boolean {
  return precedence === 'gives-way';
}

function firmNames({ kind, name }: Definition, exported: Exports): string[] {
  const firm = exported.filter((one) => !givesWay(one)).map(([identifier]) => identifier);
  return kind === 'schema' ? [name, `${name}Schema`, ...firm] : firm;
}
