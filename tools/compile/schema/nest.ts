import { quote } from '../../diagnostics/wording.js';
import { spanOfPhrase } from '../cells/phrase.js';
import type { Context } from '../kind.js';
import type { Name } from '../occurrences.js';
import type { Field, FieldType } from './definition.js';
import type { Step } from './field-name.js';
import type { FieldRow } from './field-row.js';
import { ANY } from './type-words.js';
import { describeType, optionsOf, unionOf } from './types.js';

export type SettledRow = FieldRow & { readonly required: boolean };

interface Level {
  readonly within: readonly string[];
  readonly open: boolean;
  readonly context: Context;
}

/** Turns rows such as `site.url` into fields within fields, and records where each name is written. */
export function nestFields(rows: readonly SettledRow[], open: boolean, context: Context): Field[] {
  return fieldsAt(rows, { within: [], open, context });
}

export function memberAt(within: readonly string[], member: string, { name }: Context): Name {
  return { definition: name, member, ...(within.length > 0 && { within }) };
}

function fieldsAt(rows: readonly SettledRow[], level: Level): Field[] {
  const groups = new Map<string, { row: SettledRow; step: Step }[]>();
  for (const row of rows) {
    const step = row.name.steps[level.within.length];
    const key = step?.name.text.normalize('NFC') ?? '';
    if (step) groups.set(key, [...(groups.get(key) ?? []), { row, step }]);
  }
  return [...groups.values()].flatMap((group) => fieldOf(group, level) ?? []);
}

function fieldOf(group: readonly { row: SettledRow; step: Step }[], level: Level): Field | undefined {
  const { within, open, context } = level;
  const spanOf = ({ row, step }: (typeof group)[number]) => spanOfPhrase(row.presence.nameCell, step.name);
  const [own, ...repeats] = group.filter(({ row }) => row.name.steps.length === within.length + 1);
  const first = own ?? group[0];
  if (!first) return undefined;
  const [name, span] = [first.step.name.text, spanOf(first)];
  for (const repeat of repeats) {
    context.report(
      'key-duplicate',
      spanOf(repeat),
      `${quote(repeat.row.name.text)} is already on line ${span.line}`,
      'remove or rename one.',
      {
        related: [{ at: span, message: 'the first is here' }],
      },
    );
  }
  const member = memberAt(within, name, context);
  for (const one of group.filter((other) => !repeats.includes(other)))
    context.record(one === first ? 'defines' : 'uses', member, () => spanOf(one));

  const inner = group.filter(({ row }) => row.name.steps.length > within.length + 1);
  const written = own && {
    name,
    span,
    required: own.row.required,
    ...own.row.field,
    type: inLists(own.row.field.type, own.step.lists),
  };
  if (inner.length === 0) return written;
  const fields = fieldsAt(
    inner.map(({ row }) => row),
    { ...level, within: [...within, name] },
  );
  const lists = Math.max(...inner.map(({ step }) => step.lists));
  const type = holding(written?.type ?? ANY, { kind: 'object', fields, open }, lists);
  if (!type) {
    const message = `${quote(name)} has fields of its own, but its type is ${quote(describeType(written?.type ?? ANY))}`;
    context.report(
      'cell-unreadable',
      span,
      message,
      'make it an `object` or, if the dots are part of the names, set `nested: false`.',
    );
  }
  // With no row of its own, it must be there if one of its fields must.
  return { name, span, required: fields.some(({ required }) => required), ...written, type: type ?? ANY };
}

/** A row for `tags[]` may give the type of an item, or of the list. */
function inLists(type: FieldType, lists: number): FieldType {
  return lists === 0 || optionsOf(type).some(({ kind }) => kind === 'list')
    ? type
    : { kind: 'list', item: inLists(type, lists - 1) };
}

/** Puts the fields wherever the type leaves room for an object. A path may leave out the `[]` of a list. */
function holding(type: FieldType, object: FieldType, lists: number): FieldType | undefined {
  if (type.kind === 'any') return lists > 0 ? holding({ kind: 'list', item: ANY }, object, lists) : object;
  if (type.kind === 'map') return lists === 0 && type.value.kind === 'any' ? object : undefined;
  if (type.kind === 'list') {
    const item = holding(type.item, object, Math.max(0, lists - 1));
    return item && { ...type, item };
  }
  const options = type.kind === 'union' ? type.options.map((option) => holding(option, object, lists)) : [];
  return options.filter(Boolean).length === 1
    ? unionOf(optionsOf(type).map((option, index) => options[index] ?? option))
    : undefined;
}
