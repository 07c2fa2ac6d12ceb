import { DEFINITION_CHARACTERS } from '../diagnostics/limits.js';
import type { Definition } from './model.js';

/**
 * Whether a definition is too long to write out. A small document can make one: a header is repeated for each row,
 * a label for each move of a wildcard, a set for each field of its type, and a YAML anchor for each alias.
 */
export function isOversized(definition: Definition): boolean {
  return lengthOf(repeatedIn(definition), DEFINITION_CHARACTERS) > DEFINITION_CHARACTERS;
}

function repeatedIn(definition: Definition): unknown {
  switch (definition.kind) {
    case 'list':
      return [];
    case 'data':
      return definition.value;
    case 'schema':
      return definition.fields;
    case 'machine':
      return [definition.transitions, definition.creations, definition.endings];
    case 'table': {
      const properties = definition.columns.map(({ property }) => property).join();
      return definition.members.map(() => properties);
    }
    case 'classifier':
      return definition.rules.map(({ when }) =>
        definition.inputs.map(({ property }, index) => when[index] && [property, when[index]]),
      );
  }
}

/** The characters of all keys and texts, counted only until they pass `most`. */
function lengthOf(value: unknown, most: number): number {
  if (typeof value === 'string') return value.length;
  if (typeof value !== 'object' || value === null) return 1;
  let length = Array.isArray(value) ? 0 : Object.keys(value).reduce((sum, key) => sum + key.length, 0);
  for (const part of Object.values(value)) {
    if (length > most) break;
    length += lengthOf(part, most - length);
  }
  return length;
}
