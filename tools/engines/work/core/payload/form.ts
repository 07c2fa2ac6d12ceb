import { foldName } from '../../../../compile/names.js';
import type { Field, FieldType } from '../../../../compile/schema/definition.js';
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

/** A body came from an issue form if it has a heading for most of the required fields, or for all that have no default. */
export function readForm(
  id: string,
  body: string,
  headings: readonly BodyLine[],
  rules: Rules,
  defaults: Mapping,
): PayloadSearch | undefined {
  const { fields } = rules.payload;
  const fieldOf = ({ text }: BodyLine): Field | undefined =>
    fields.find(({ name }) => foldName(name) === foldName(text));
  const asked = new Set(headings.map(fieldOf));
  const required = fields.filter((field) => field.required);
  const owed = required.filter(
    ({ name }) => name === 'objective' || !(name in defaults || name === 'lock_lease'),
  );
  const hasMost = required.filter((field) => asked.has(field)).length * 2 > required.length;
  if (!hasMost && !owed.every((field) => asked.has(field))) return undefined;
  const lines = body.split('\n');
  const answers = new Map<string, { value: Value | undefined; line: number }>();
  const findings: Finding[] = [];
  for (const [index, heading] of headings.entries()) {
    const field = fieldOf(heading);
    if (!field) continue;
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
    const answer = readAnswer(field, section, field.name in defaults, { file: id, line: line + 1 });
    if ('findings' in answer) findings.push(...answer.findings);
    answers.set(field.name, { value: 'value' in answer ? answer.value : blankFor(field), line });
  }
  // The form does not ask for a lock: an issue is never claimed when it is opened.
  const entries = [...answers].flatMap(([name, { value }]) => (value === undefined ? [] : [[name, value]]));
  const locate = ([name]: readonly (string | number)[]) => ({
    ...wholeFile(id),
    line: answers.get(String(name))?.line ?? 1,
  });
  return { found: [{ value: { lock_lease: null, ...Object.fromEntries(entries) }, locate }], findings };
}

function readAnswer(
  field: Field,
  section: readonly string[],
  hasDefault: boolean,
  start: { file: string; line: number },
): { value: Value | undefined } | { findings: readonly Finding[] } {
  const lines = section.map((line) => (/^\s*(?:`{3,}|~{3,})\s*\w*\s*$/.test(line) ? '' : line));
  const text = lines.join('\n').trim();
  const blank = blankFor(field);
  const isChoice = choicesOf(field.type).some((choice) => foldName(choice) === foldName(text));
  // GitHub writes `None` for a dropdown that was left alone.
  const isSkipped =
    text === '' ||
    text === '_No response_' ||
    (text === 'None' && controlOf(field) === 'choice' && !isChoice);
  if (isSkipped) return { value: hasDefault ? undefined : blank };
  if (blank !== undefined && !isChoice && /^(?:null|none|n\/a|-|\[\])$/i.test(text)) return { value: blank };
  switch (controlOf(field)) {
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
