import type { Definition, Model } from '../../../compile/model.js';
import { partsOf } from '../../../compile/schema/types.js';

/** A set, the one that it takes its members from, and so on. */
function chainOf(name: string, { definitions }: Model): string[] {
  const chain = new Set([name]);
  for (const link of chain) {
    const set = definitions.get(link);
    const source = set?.kind === 'machine' ? set.statesFrom : set?.kind === 'table' && set.key.valuesFrom;
    if (source) chain.add(source);
  }
  return [...chain];
}

/** Returns a search for the definition in which the members of a set are first written. */
export function ownerFinder(model: Model): (set: string) => string {
  return (set) => chainOf(set, model).at(-1) ?? set;
}

/** Every set whose members a definition may hold, its own included. */
export function setsUsedBy(definition: Definition, model: Model): Set<string> {
  const named = [definition.name, ...setsNamedBy(definition)].filter((name) => name !== undefined);
  return new Set(named.flatMap((name) => chainOf(name, model)));
}

function setsNamedBy(definition: Definition): (string | undefined)[] {
  switch (definition.kind) {
    case 'table':
      return definition.columns.map(({ valuesFrom }) => valuesFrom);
    case 'classifier':
      return [definition.resultsFrom, ...definition.inputs.map(({ valuesFrom }) => valuesFrom)];
    case 'schema':
      return definition.fields
        .flatMap(({ type }) => partsOf(type))
        .map((part) => (part.kind === 'enum' ? part.name : undefined));
    case 'machine':
    case 'list':
    case 'data':
      return [];
  }
}
