import type { Path } from '../../../../data/source.js';
import type { Edit } from '../../../../emit/splice.js';
import { insert, type Layout, lineBefore } from './layout.js';

/** A new value for one key of a mapping: a number, or a word that needs no quotes in YAML. */
export interface Assignment {
  readonly path: Path;
  readonly value: string | number;
}

/** A key that is absent, or only merged in from an anchor, becomes the first of its mapping. */
export function assign({ text, isYaml, rangeOf }: Layout, { path, value }: Assignment): Edit {
  const [range, [start]] = [rangeOf(...path), rangeOf(...path.slice(0, -1))];
  if (range[0] !== start) {
    const mark = /^["']/.exec(text.slice(...range))?.[0] ?? '';
    return { range, text: `${mark}${value}${mark}` };
  }
  const member = isYaml ? `${path.at(-1)}: ${value}` : `"${path.at(-1)}": ${JSON.stringify(value)}`;
  if (text[start] !== '{') return insert(start, `${member}\n${' '.repeat(lineBefore(text, start).length)}`);
  const [space = ''] = /^\s*/.exec(text.slice(start + 1)) ?? [];
  return insert(start + 1, `${space}${member},`);
}
