import type { Value } from '../../../../data/source.js';
import type { Result } from '../../../../diagnostics/diagnostic.js';
import { mappingOf } from './fields.js';
import { invalidExport, parseValues } from './records.js';

/** A repository's labels: JSON of names or of objects with a `name`, or the lines that `gh label list` prints. */
export function readLabels(file: string, text: string): Result<readonly string[]> {
  if (!/^\s*(?:\[\s*[[\]{"]|\{)|^\s*$/.test(text))
    return { value: text.split('\n').map((line) => line.split('\t')[0] ?? '') };
  const parsed = parseValues(file, text);
  if ('findings' in parsed) return parsed;
  const names = ([parsed.value].flat(3) as Value[]).map((label) => mappingOf(label).name ?? label);
  if (names.every((name) => typeof name === 'string')) return { value: names };
  return {
    findings: [
      invalidExport(file, `${file} is not a list of labels`, 'export them with `gh label list --json name`.'),
    ],
  };
}
