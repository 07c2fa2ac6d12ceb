import type { Pair } from '../../checks/discover/pair.js';
import { count, quoteAll } from '../../diagnostics/wording.js';
import { differs } from '../../project/discover/find-pairs.js';
import type { DiscoverReport } from '../../project/runs/discover.js';
import { pathFrom } from '../reporters/paths.js';

const MOST_DIFFERENCES = 8;

/** A paragraph for each pair that differs, and then a line for each that agrees. */
export function describePairs({ pairs, root }: DiscoverReport, cwd: string): string[] {
  const titleOf = ({ file, line, source }: Pair): string =>
    `${pathFrom(cwd, root, file)}:${line} ↔ ${source.replace(/, !.*/, '')}`;
  const agreeing = pairs.filter((pair) => !differs(pair));
  const paragraphs = [
    ...pairs
      .filter(differs)
      .map((pair) => [
        titleOf(pair),
        ...[...differencesOf(pair), ...notesOf(pair)].map((line) => `  ${line}`),
      ]),
    agreeing.length > 0
      ? [
          'These agree:',
          ...agreeing.flatMap((pair) => [
            `  ${titleOf(pair)}`,
            ...notesOf(pair).map((line) => `    ${line}`),
          ]),
        ]
      : [],
  ];
  return paragraphs
    .filter((lines) => lines.length > 0)
    .flatMap((lines, index) => (index > 0 ? ['', ...lines] : lines));
}

function differencesOf({ shared, onlyInDocs, onlyInCode, subset, differences }: Pair): string[] {
  const rest = differences.length - MOST_DIFFERENCES;
  return [
    `in both: ${shared}`,
    ...(onlyInDocs.length > 0 ? [`only in the document: ${quoteAll(onlyInDocs)}`] : []),
    ...(onlyInCode.length > 0 && !subset ? [`only in the code: ${quoteAll(onlyInCode)}`] : []),
    ...differences.slice(0, MOST_DIFFERENCES),
    ...(rest > 0 ? [`… and ${count(rest, 'more value')}`] : []),
  ];
}

function notesOf({ subset, onlyInCode, obstacle }: Pair): string[] {
  return [
    ...(subset && onlyInCode.length > 0
      ? [`it lists only a part: the code has ${onlyInCode.length} more`]
      : []),
    ...(obstacle === undefined ? [] : [`\`--write\` leaves it out: ${obstacle}`]),
  ];
}

export function summarisePairs({ ok, pairs, counts, written, needsGenerate }: DiscoverReport): string {
  if (!ok) return 'Nothing was written';
  const searched = `in ${count(counts.pages, 'page')} and ${count(counts.sourceFiles, 'source file')}`;
  if (pairs.length === 0) return `Found no new pair ${searched}`;
  const differing = pairs.filter(differs).length;
  const found = `Found ${count(pairs.length, 'pair')} ${searched}, of which ${differing} ${differing === 1 ? 'differs' : 'differ'}`;
  const entries = pairs.filter(({ define }) => define).length;
  if (entries === 0) return found;
  if (written.length === 0)
    return `${found}.\nTo have \`normark check\` hold them, run \`normark discover --write\``;
  return `${found}.\nAdded ${entries} to ${written.join()}. Next, run ${needsGenerate ? '`normark generate` and ' : ''}\`normark check\``;
}
