import { count } from '../../diagnostics/wording.js';
import type { Description } from '../../project/runs/reports.js';

function listed(noun: string, names: readonly string[]): string {
  const text = names.join(', ');
  return `${count(names.length, noun)}: ${text.length > 200 ? `${text.slice(0, 200)}…` : text}`;
}

export function outline(description: Description): string {
  switch (description.kind) {
    case 'table':
    case 'list':
      return listed('value', description.keys);
    case 'data':
      return JSON.stringify(description.value).replace(/(?<=^.{100}).+/, '…');
    case 'machine':
      return `${count(description.transitions.length, 'move')} between ${listed('state', description.states)}`;
    case 'schema':
      return listed(
        'field',
        description.fields.map(({ name, required }) => (required ? name : `${name}?`)),
      );
    case 'classifier':
      return `${count(description.rules.length, 'rule')} over ${listed('input', description.inputs)}`;
  }
}

export function details(description: Description): readonly string[] {
  switch (description.kind) {
    case 'list':
      return description.keys;
    case 'table':
      return description.keys.map((key, index) => `${key}: ${JSON.stringify(description.rows[index])}`);
    case 'data':
      return JSON.stringify(description.value, null, 2).split('\n');
    case 'machine':
      return [
        ...(['states', 'initial', 'terminal'] as const).map(
          (set) => `${set}: ${description[set].join(', ') || '(none)'}`,
        ),
        ...[
          ...(description.creations ?? []).map((one) => ({ ...one, from: '[*]', to: one.state })),
          ...description.transitions,
          ...(description.endings ?? []).map((one) => ({ ...one, from: one.state, to: '[*]' })),
        ].map(
          ({ from, to, event, guard, line }) =>
            `line ${line}: ${from} → ${to}${event ? ` on ${event}` : ''}${guard ? ` if ${guard}` : ''}`,
        ),
      ];
    case 'schema':
      return description.fields.map(
        (field) =>
          `${field.name}${field.required ? '' : '?'}: ${field.type}${'default' in field ? ` = ${JSON.stringify(field.default)}` : ''}`,
      );
    case 'classifier':
      return [
        ...Object.entries(description.units ?? {}).map(([input, unit]) => `${input} is in ${unit}`),
        ...description.rules.map(
          ({ when, result, line }) => `line ${line}: ${JSON.stringify(when)} → ${result}`,
        ),
      ];
  }
}
