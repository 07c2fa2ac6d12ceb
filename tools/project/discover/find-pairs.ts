import { type Candidate, candidatesIn } from '../../checks/discover/candidates.js';
import { chooseFits } from '../../checks/discover/choose.js';
import { NameIndex } from '../../checks/discover/name-index.js';
import { type Offer, offersIn } from '../../checks/discover/offers.js';
import { type Pair, pairsOf } from '../../checks/discover/pair.js';
import type { Definition } from '../../compile/model.js';
import { cite } from '../../diagnostics/wording.js';
import type { Document } from '../../markdown/document.js';
import { readDocument } from '../../markdown/read.js';
import { parseTree } from '../../markdown/tree.js';
import { loadCodeReader } from '../../source/exports.js';
import { guarded } from '../../source/unreadable.js';
import type { Project } from '../load.js';
import { sourceFiles } from '../source-files.js';
import { handWrittenText, listProject } from './files.js';
import { variableOffers } from './variables.js';

export interface Discovery {
  /** Those that differ come first, and among them the likeliest. */
  readonly pairs: readonly Pair[];
  readonly counts: { readonly pages: number; readonly sourceFiles: number };
}

/** If the entries `willBeWritten`, each is tried on its page as `check` will read it, which takes longer. */
export async function findPairs(project: Project, willBeWritten: boolean): Promise<Discovery> {
  const { snapshot, ownership, model, onProgress } = project;
  const files = listProject(snapshot, ownership);
  const total = files.pages.length + files.code.length;
  const declared = new Map(
    [...model.definitions.values()].map((definition) => [cite(definition.place), definition]),
  );
  const held = heldBlocks([...model.definitions.values()]);
  const candidates = files.pages.flatMap((file, position) => {
    onProgress?.(position + 1, total);
    return skim(file, handWrittenText(snapshot, file) ?? '').filter(
      ({ block }) => !held.has(cite({ file, line: block.line })),
    );
  });

  const index = new NameIndex(candidates);
  const reader = await loadCodeReader(sourceFiles(snapshot), candidates.length > 0 ? files.code : []);
  const offers: Offer[] = files.code.flatMap((file, position) => {
    onProgress?.(files.pages.length + position + 1, total);
    const text = (candidates.length > 0 && handWrittenText(snapshot, file)) || '';
    return index.overlaps(index.namesIn(text)).length > 0 ? offersIn(file, reader, index) : [];
  });
  const fits = chooseFits([...offers, ...variableOffers(candidates, files, snapshot, reader)], index);

  const taken = new Set(model.declared.keys());
  const pages = new Map<string, Document>();
  const groups: Pair[][] = [];
  for (const fit of fits) {
    const { document } = fit.candidates[0];
    const { file } = document;
    if (willBeWritten && !pages.has(file))
      pages.set(file, await project.reader.read({ file, text: snapshot.recall(file) ?? '' }, 'blocks'));
    groups.push(refuseDeclared(pairsOf(fit, pages.get(file) ?? document, taken), declared));
  }
  const pairs = [
    ...groups.filter((group) => group.some(differs)),
    ...groups.filter((group) => !group.some(differs)),
  ].flat();
  return { pairs, counts: { pages: files.pages.length, sourceFiles: files.code.length } };
}

export function differs({ onlyInDocs, onlyInCode, subset, differences }: Pair): boolean {
  return onlyInDocs.length + differences.length + (subset ? 0 : onlyInCode.length) > 0;
}

/** A guess needs only the fast parser. */
function skim(file: string, text: string): Candidate[] {
  const read = guarded(file, () =>
    candidatesIn(readDocument({ file, text }, 'blocks', { parseTree, reparse: (node) => node }), text),
  );
  return 'value' in read ? read.value : [];
}

/** The places of the blocks that `check` compares with code already. */
function heldBlocks(definitions: readonly Definition[]): Set<string> {
  const names = new Set(
    definitions.flatMap((one) =>
      'matches' in one && one.matches ? [one.name, ...(one.matches.with ?? [])] : [],
    ),
  );
  return new Set(definitions.filter(({ name }) => names.has(name)).map(({ place }) => cite(place)));
}

/** A second declaration of a block would generate its constants twice. */
function refuseDeclared(pairs: Pair[], declared: ReadonlyMap<string, Definition>): Pair[] {
  const name = pairs.map((pair) => declared.get(cite(pair))?.name).find(Boolean);
  if (name === undefined) return pairs;
  const matches = pairs.map(({ define }) => define?.matches).find(Boolean);
  const obstacle = `it is declared already, as ${name}: give that \`matches: ${JSON.stringify(matches ?? pairs[0]?.source)}\``;
  return pairs.map(({ define: _, ...pair }) => ({ ...pair, obstacle }));
}
