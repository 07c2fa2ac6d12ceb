import { stringify } from 'yaml';
import { foldName } from '../../../../compile/names.js';
import type { Field } from '../../../../compile/schema/definition.js';
import { schemaNamed } from '../../../../compile/schema/types.js';
import type { Mapping } from '../../../../data/source.js';
import { type Finding, finding } from '../../../../diagnostics/diagnostic.js';
import { quote } from '../../../../diagnostics/wording.js';
import { fence } from '../../../../emit/markdown-text.js';
import type { Rules } from '../rules/rules.js';
import { type Control, choicesOf, controlOf, optionsOf } from './form.js';

export interface Templates {
  /** For `.github/ISSUE_TEMPLATE/work-item.yml`. */
  readonly form: string;
  /** For `.github/ISSUE_TEMPLATE/work-item.md`. */
  readonly markdown: string;
}

/** Without a fence, GitHub would show the stars of a glob as emphasis. */
const RENDERINGS: Partial<Record<Control, string>> = { lines: 'text', yaml: 'yaml' };

const ABOUT = 'Work that an agent can plan and claim';

export function templatesOf(rules: Rules, defaults: Mapping = {}): Templates {
  const { fields } = rules.payload;
  const asked = askedFields(rules);
  const ids = idsOf(asked);
  const body = asked.map((field, index) => elementOf(field, ids[index] ?? '', field.name in defaults, rules));
  // A blank would take the place of the default, so such a field is only shown in a comment.
  const block = fields.map((field) => {
    const [key, given] = [stringify(field.name).trim(), defaults[field.name]];
    return `# ${hintOf(field, rules)}\n${given === undefined ? `${key}: ${blankOf(field)}` : `# ${key}: ${JSON.stringify(given)}`}`;
  });
  return {
    // GitHub reads YAML 1.1, to which `yes` and `off` are not text.
    form: stringify({ name: 'Work item', description: ABOUT, body }, { lineWidth: 0, version: '1.1' }),
    markdown: `---\nname: Work item as YAML\nabout: ${ABOUT}\n---\n\n${fence(block.join('\n'), 'yaml')}\n`,
  };
}

/** What only a new name for a field can mend, since an answer is found by its label. */
export function findFormFaults(rules: Rules): Finding[] {
  const fields = askedFields(rules);
  return fields.flatMap(({ name }) => {
    const twin = fields.find((other) => foldName(other.name) === foldName(name));
    const fault = /password/i.test(name)
      ? `GitHub refuses a form that asks for ${quote(name)}`
      : twin?.name !== name && `a form cannot tell ${quote(name)} from ${quote(twin?.name ?? '')}`;
    return fault
      ? finding('form-invalid', rules.payload.place, fault, 'rename the field, or use the Markdown template.')
      : [];
  });
}

function askedFields({ payload }: Rules): Field[] {
  return payload.fields.filter(({ name }) => name !== 'lock_lease');
}

/** Ids must be ASCII, and differ. */
function idsOf(fields: readonly Field[]): string[] {
  const ids = new Set<string>();
  for (const { name } of fields) {
    let id = name.replace(/[^\w-]/g, '_');
    while (ids.has(id)) id += '_';
    ids.add(id);
  }
  return [...ids];
}

/** Whether an empty list, or null, is a sound value. */
export function mayBeBlank(field: Field, { essentialFields }: Rules): boolean {
  return isNullable(field) || (field.type.kind === 'list' && !essentialFields.includes(field.name));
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

export function hintOf(field: Field, rules: Rules): string {
  const more = sampleOf(field, rules) ?? choicesOf(field.type).join(' | ');
  return [(field.description ?? field.name).replace(/\s+/g, ' '), ...(more ? [`#   ${more}`] : [])].join(
    '\n',
  );
}

function elementOf(field: Field, id: string, hasDefault: boolean, rules: Rules): Mapping {
  const [control, options, sample] = [controlOf(field), dropdownOptionsOf(field), sampleOf(field, rules)];
  const words = field.name.replaceAll('_', ' ').trim() || field.name;
  const description = [
    (field.description?.trim() || words).replace(/\.?$/, '.'),
    control === 'lines' && 'One to a line.',
    control === 'choice' && !options && `One of: ${choicesOf(field.type).join(', ')}.`,
    hasDefault && 'Leave it empty for the default.',
  ];
  const render = RENDERINGS[control];
  return {
    type: options ? 'dropdown' : render ? 'textarea' : 'input',
    id,
    // GitHub refuses an empty text, so an attribute is left out rather than blank.
    attributes: {
      label: words.charAt(0).toUpperCase() + words.slice(1),
      description: description.filter(Boolean).join(' '),
      ...(options && { options }),
      ...(render && { render }),
      ...(sample && { placeholder: sample }),
    },
    validations: { required: field.required && !hasDefault && !mayBeBlank(field, rules) },
  };
}

/** Nothing if a choice is `none`, which GitHub keeps for itself. */
function dropdownOptionsOf(field: Field): string[] | undefined {
  const choices = controlOf(field) === 'choice' ? [...new Set(choicesOf(field.type))] : [];
  return choices.length > 0 && !choices.some((choice) => /^(?:none)?$/i.test(choice.trim()))
    ? choices
    : undefined;
}
