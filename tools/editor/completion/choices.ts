import { CompletionItemKind } from 'vscode-languageserver';
import { COLUMN_PRIMITIVES, NAME_SETS } from '../../compile/cells/column-types.js';
import type { CompiledModel, Definition } from '../../compile/model.js';
import { PRIMITIVES } from '../../compile/schema/definition.js';
import { definitionNamed, membersOf } from '../definitions.js';

/** One thing that may be written at the cursor, before it is spelt for its place. */
export interface Choice {
  readonly value: string | number | boolean;
  readonly kind: CompletionItemKind;
  readonly detail?: string;
}

export function keyChoices(keys: readonly string[]): Choice[] {
  return keys.map((value) => ({ value, kind: CompletionItemKind.Property }));
}

export function valueChoices(values: readonly Choice['value'][]): Choice[] {
  return values.map((value) => ({ value, kind: CompletionItemKind.Value }));
}

/** The keys, values or states of a definition, each with the first thing that its row says. */
export function memberChoices(definition: Definition | undefined): Choice[] {
  return (definition ? membersOf(definition) : []).map(({ name, cells }) => ({
    value: name,
    kind: CompletionItemKind.EnumMember,
    detail: [...cells.values()][0]?.text || undefined,
  }));
}

export function membersNamed(name: string | undefined, model: CompiledModel): Choice[] {
  return name === undefined ? [] : memberChoices(definitionNamed(name, model));
}

/** Without `kinds`, every declared name. */
export function definitionChoices({ declared }: CompiledModel, kinds?: readonly string[]): Choice[] {
  return [...declared]
    .filter(([, kind]) => !kinds || kinds.includes(kind))
    .map(([value, detail]) => ({ value, detail, kind: CompletionItemKind.Class }));
}

function typeChoices(
  primitives: readonly string[],
  kinds: readonly string[],
  model: CompiledModel,
): Choice[] {
  return [
    ...primitives.map((value) => ({ value, kind: CompletionItemKind.Keyword })),
    ...definitionChoices(model, kinds),
  ];
}

export function fieldTypeChoices(model: CompiledModel): Choice[] {
  return typeChoices(PRIMITIVES, [...NAME_SETS, 'schema'], model);
}

export function columnTypeChoices(model: CompiledModel): Choice[] {
  return typeChoices(COLUMN_PRIMITIVES, NAME_SETS, model);
}
