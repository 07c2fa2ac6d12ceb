import { foldName } from '../../../../compile/names.js';
import type { Field, FieldType, SchemaDefinition } from '../../../../compile/schema/definition.js';
import { readData } from '../../../../data/read.js';
import type { Mapping, Value } from '../../../../data/source.js';
import { type Finding, finding, wholeFile } from '../../../../diagnostics/diagnostic.js';
import { quote } from '../../../../diagnostics/wording.js';
import type { Rules } from '../rules/rules.js';
import type { BodyLine } from './blocks.js';
import type { PayloadSearch } from './written.js';

/** How a form asks for a field, and so how its answer is read. */
export type Control = 'text' | 'number' | 'choice' | 'lines' | 'yaml';

export function optionsOf(type: FieldType): readonly FieldType[] {
  return type.kind === 'union' ? type.options : [type];
}

export function choicesOf(type: FieldType): readonly string[] {
  if (type.kind === 'union') return type.options.flatMap(choicesOf);
  return type.kind === 'enum' ? type.values : [];
}

export function controlOf({ type }: Field): Control {
  const options = optionsOf(type).filter(({ kind }) => kind !== 'null');
  const [first] = options;
  if (options.some(({ kind }) => kind === 'string' || kind === 'datetime')) return 'text';
  if (options.every(({ kind }) => kind === 'enum')) return 'choice';
  if (options.every(({ kind }) => kind === 'number' || kind === 'integer')) return 'number';
  return first?.kind === 'list' && ['string', 'enum'].includes(first.item.kind) ? 'lines' : 'yaml';
}

interface Question {
  readonly field: Field;
  readonly control: Control;
  /** Folded. */
  readonly choices: readonly string[];
  /** What an empty answer means, if the field can be empty. */
  readonly blank: Value | undefined;
}

const forms = new WeakMap<SchemaDefinition, ReadonlyMap<string, Question>>();

/** By the folded name of the field. */
function questionsOf(schema: SchemaDefinition): ReadonlyMap<string, Question> {
  const questions =
    forms.get(schema) ??
    new Map(
      schema.fields.toReversed().map((field) => [
        foldName(field.name),
        {
          field,
          control: controlOf(field),
          choices: choicesOf(field.type).map(foldName),
          blank: blankFor(field),
        },
      ]),
    );
  forms.set(schema, questions);
  return questions;
}

/** Nothing unless the body came from an issue form. */
export function readForm(
  id: string,
  body: string,
  headings: readonly BodyLine[],
  rules: Rules,
  defaults: Mapping,
): PayloadSearch | undefined {
  const questions = questionsOf(rules.payload);
  const asked = headings.map(({ text }) => questions.get(foldName(text)));
  if (!isForm(new Set(asked.map((question) => question?.field)), rules.payload, defaults)) return undefined;
  const lines = body.split('\n');
  const answers = new Map<string, { value: Value | undefined; line: number }>();
  const findings: Finding[] = [];
  asked.forEach((question, index) => {
    const heading = headings[index];
    if (!question || !heading) return;
    const { field } = question;
    const { line } = heading;
    if (answers.has(field.name))
      findings.push(
        finding(
          'payload-ambiguous',
          { ...wholeFile(id), line },
          `${id} answers ${quote(heading.text)} twice`,
          'keep one.',
        ),
      );
    const section = lines.slice(line, (headings[index + 1]?.line ?? lines.length + 1) - 1);
    const answer = readAnswer(question, section, field.name in defaults, { file: id, line: line + 1 });
    if ('findings' in answer) findings.push(...answer.findings);
    answers.set(field.name, { value: 'value' in answer ? answer.value : question.blank, line });
  });
  // The form does not ask for a lock: an issue is never claimed when it is opened.
  const entries: [string, Value][] = [['lock_lease', null]];
  answers.forEach(({ value }, name) => {
    if (value !== undefined) entries.push([name, value]);
  });
  const locate = ([name]: readonly (string | number)[]) => ({
    ...wholeFile(id),
    line: answers.get(String(name))?.line ?? 1,
  });
  return { found: [{ value: Object.fromEntries(entries), locate }], findings };
}

/** It has a heading for most of the required fields, or for all that have no default. */
function isForm(
  asked: ReadonlySet<Field | undefined>,
  { fields }: SchemaDefinition,
  defaults: Mapping,
): boolean {
  const required = fields.filter((field) => field.required);
  if (required.filter((field) => asked.has(field)).length * 2 > required.length) return true;
  return required
    .filter(({ name }) => name === 'objective' || !(name in defaults || name === 'lock_lease'))
    .every((field) => asked.has(field));
}

function readAnswer(
  { control, choices, blank }: Question,
  section: readonly string[],
  hasDefault: boolean,
  start: { file: string; line: number },
): { value: Value | undefined } | { findings: readonly Finding[] } {
  const lines = section.map((line) => (/^\s*(?:`{3,}|~{3,})\s*\w*\s*$/.test(line) ? '' : line));
  const text = lines.join('\n').trim();
  const isChoice = choices.length > 0 && choices.includes(foldName(text));
  // GitHub writes `None` for a dropdown that was left alone.
  const isSkipped =
    text === '' || text === '_No response_' || (text === 'None' && control === 'choice' && !isChoice);
  if (isSkipped) return { value: hasDefault ? undefined : blank };
  if (blank !== undefined && !isChoice && /^(?:null|none|n\/a|-|\[\])$/i.test(text)) return { value: blank };
  switch (control) {
    case 'lines':
      return { value: lines.map(entryOf).filter((entry) => entry !== '') };
    case 'yaml': {
      const reading = readData({ ...start, format: 'yaml', text: lines.join('\n'), indents: [] });
      // To YAML, an answer such as `#1` is only a comment.
      return 'value' in reading && reading.value === null ? { value: text } : reading;
    }
    case 'number':
      return { value: /^-?\d+(?:\.\d+)?$/.test(text) ? Number(text) : text };
    default:
      return { value: text };
  }
}

function blankFor({ type }: Field): Value | undefined {
  if (type.kind === 'list') return [];
  return optionsOf(type).some(({ kind }) => kind === 'null') ? null : undefined;
}

/** Without the bullet, check box or code span that people put round it. */
function entryOf(line: string): string {
  return line
    .trim()
    .replace(/^(?:[-+*]|\d+[.)])(?:\s+|$)(?:\[[ x]\]\s+)?/i, '')
    .replace(/^`([^`]+)`$/, '$1');
}
