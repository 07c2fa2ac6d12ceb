import { type Finding, finding } from '../diagnostics/diagnostic.js';
import type { Damage } from '../markdown/document.js';

const EXPLANATIONS: Record<Damage['cause'], [message: string, help: string]> = {
  cut: [
    'these rows are cut off from the table above',
    'remove the blank line, comment or indentation before them: each of these ends a table.',
  ],
  unparsed: [
    'this is not a Markdown table',
    'a table needs a row of dashes below its header, with as many cells, and at most three spaces of indentation.',
  ],
  markup: [
    "a site's markup cuts this block in two",
    'move it above or below the whole block, or end the block with a line of text.',
  ],
  ambiguous: [
    'Markdown parsers do not agree on how to read this block',
    'put a blank line above and below it, and indent all of its lines alike, with spaces.',
  ],
  merge: [
    'an unresolved merge conflict runs through this block',
    'resolve the conflict, and remove its markers.',
  ],
};

export function describeDamage(file: string, damage: Damage): Finding {
  return finding('table-broken', { ...damage, file }, ...EXPLANATIONS[damage.cause]);
}
