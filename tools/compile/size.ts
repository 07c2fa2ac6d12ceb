import type { Span } from '../diagnostics/diagnostic.js';
import { DEFINITION_CHARACTERS } from '../diagnostics/limits.js';
import type { Block } from '../markdown/document.js';
import type { Definition } from './model.js';

// A small document can define more than the memory holds, once all that it repeats is written out.

/** Headers become keys in every row. They are measured first, since a reader goes over them for every row too. */
export function hasOversizedHeader(block: Block): boolean {
  if (block.type !== 'table') return false;
  const length = block.header.reduce((sum, { text }) => sum + text.length, 0);
  return length * block.rows.length > DEFINITION_CHARACTERS;
}

/** A label is repeated for each move of a wildcard, a set for each field of its type, an anchor for each alias. */
export function isOversized(definition: Definition): boolean {
  return lengthOf(repeatedIn(definition), DEFINITION_CHARACTERS) > DEFINITION_CHARACTERS;
}

function repeatedIn(definition: Definition): unknown {
  switch (definition.kind) {
    case 'list':
    case 'table':
      return [];
    case 'data':
      return definition.value;
    case 'schema':
      return withoutSpans(definition.fields);
    case 'machine':
      return withoutSpans([...definition.transitions, ...definition.creations, ...definition.endings]);
    case 'classifier':
      return withoutSpans(definition.rules);
  }
}

/** A span may be a whole row, which is never written out. */
function withoutSpans(parts: readonly { readonly span: Span }[]): object[] {
  return parts.map(({ span, ...part }) => part);
}

/** The characters of all keys and texts, counted only until they pass `most`. */
function lengthOf(value: unknown, most: number): number {
  if (typeof value === 'string') return value.length;
  if (typeof value !== 'object' || value === null) return 1;
  let length = 0;
  for (const [key, part] of Object.entries(value)) {
    if (length > most) break;
    length += (Array.isArray(value) ? 0 : key.length) + lengthOf(part, most - length);
  }
  return length;
}
