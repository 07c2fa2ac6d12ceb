import { stringify } from 'yaml';
import type { Field } from '../../../../compile/schema/definition.js';
import { schemaNamed } from '../../../../compile/schema/types.js';
import type { Mapping } from '../../../../data/source.js';
import { fence } from '../../../../emit/markdown-text.js';
import type { Rules } from '../rules/rules.js';
import { choicesOf, controlOf, optionsOf } from './form.js';

export interface Templates {
  /** For `.github/ISSUE_TEMPLATE/work-item.yml`. */
  readonly form: string;
  /** For `.github/ISSUE_TEMPLATE/work-item.md`. */
  readonly markdown: string;
}

const ABOUT = 'Work that an agent can plan and claim';

export function templatesOf(rules: Rules): Templates {
  const { fields } = rules.payload;
  const body = fields.filter(({ name }) => name !== 'lock_lease').map((field) => elementOf(field, rules));
  const block = fields.map(
    (field) => `# ${hintOf(field, rules)}\n${stringify(field.name).trim()}: ${blankOf(field)}`,
  );
  return {
    form: stringify({ name: 'Work item', description: ABOUT, body }, { lineWidth: 0 }),
    markdown: `---\nname: Work item as YAML\nabout: ${ABOUT}\n---\n\n${fence(block.join('\n'), 'yaml')}\n`,
  };
}

const isNullable = ({ type }: Field): boolean => optionsOf(type).some(({ kind }) => kind === 'null');

function blankOf(field: Field): string {
  if (field.type.kind === 'list') return '[]';
  return isNullable(field) ? 'null' : "''";
}

/** An entry of a list of mappings, with the choices in place of each value. */
function sampleOf({ type }: Field, { model }: Rules): string | undefined {
  const schema =
    type.kind === 'list' && type.item.kind === 'schema' ? schemaNamed(type.item.name, model) : undefined;
  const parts = schema?.fields
    .filter(({ required }) => required)
    .map(
      ({ name, type: inner }) => `${name}: ${choicesOf(inner).join(' | ') || (name === 'ref' ? '12' : '…')}`,
    );
  return parts && `- { ${parts.join(', ')} }`;
}

function hintOf(field: Field, rules: Rules): string {
  const more = sampleOf(field, rules) ?? choicesOf(field.type).join(' | ');
  return [(field.description ?? field.name).replace(/\s+/g, ' '), ...(more ? [`#   ${more}`] : [])].join(
    '\n',
  );
}

function elementOf(field: Field, rules: Rules): Mapping {
  const control = controlOf(field);
  const words = field.name.replaceAll('_', ' ');
  const sentence = (field.description ?? words).replace(/\.?$/, '.');
  const isOptional =
    !field.required ||
    isNullable(field) ||
    (field.type.kind === 'list' && !rules.essentialFields.includes(field.name));
  return {
    type: { text: 'input', number: 'input', choice: 'dropdown', lines: 'textarea', yaml: 'textarea' }[
      control
    ],
    id: field.name.replace(/[^\w-]/g, '_'),
    attributes: {
      label: words.charAt(0).toUpperCase() + words.slice(1),
      description: control === 'lines' ? `${sentence} One to a line.` : sentence,
      ...(control === 'choice' && { options: choicesOf(field.type) }),
      // Without a fence, GitHub would show the stars of a glob as emphasis.
      ...(control === 'lines' && { render: 'text' }),
      ...(control === 'yaml' && { render: 'yaml', placeholder: sampleOf(field, rules) ?? '' }),
    },
    validations: { required: !isOptional },
  };
}
