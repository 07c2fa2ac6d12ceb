import { stringify } from 'yaml';
import { fence } from '../../../../emit/markdown-text.js';
import { hintOf } from '../payload/template.js';
import type { Rules } from '../rules/rules.js';
import type { PayloadDraft } from './draft.js';

/** A missing field has no value, so that a draft that is pasted unfinished is a faulty payload. */
export function blockOf({ payload, missing }: PayloadDraft, rules: Rules): string {
  const lines = rules.payload.fields.flatMap((field) => {
    const { name } = field;
    if (missing.includes(name)) return `# ${hintOf(field, rules)}\n${stringify(name).trim()}:\n`;
    return name in payload ? stringify({ [name]: payload[name] }, { lineWidth: 0 }) : [];
  });
  return fence(lines.join(''), 'yaml');
}
