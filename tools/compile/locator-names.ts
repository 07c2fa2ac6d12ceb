import { within } from '../data/read.js';
import type { Block, Document } from '../markdown/document.js';
import { readDeclaration } from './declaration.js';
import { blockAt } from './find-block.js';
import type { Defines } from './gather.js';
import { escapePattern } from './names.js';
import { locateUse, type NameInData, type Occurrence } from './occurrences.js';
import { projectPath } from './project-path.js';

/** The names that a `startsWith` under `define` repeats from the opening of its block. */
export function namesInLocators(
  { entries, locate }: Defines,
  documents: readonly Document[],
  inDocuments: readonly Occurrence[],
): Occurrence[] {
  return entries.flatMap((entry, index) => {
    const { declaration } = readDeclaration(entry, within(locate, index), 'config');
    const locator = declaration?.locator;
    if (!declaration || locator?.startsWith === undefined) return [];
    const document = documents.find(({ file }) => file === projectPath(locator.doc));
    const block = document && blockAt(declaration, locator, document);
    if (!document || !block || 'findings' in block) return [];
    const opening = inDocuments.filter(
      ({ place }) => place.file === document.file && isInOpening(place.line, block.value),
    );
    return repeatedIn(locator.startsWith, opening).map((use) => locateUse(use, declaration.locate));
  });
}

function isInOpening(line: number, block: Block): boolean {
  const isOneLine = block.type === 'table' || block.type === 'list';
  return block.line <= line && line <= (isOneLine ? block.line : block.lastLine);
}

/** The words are the first of the block, so its names come in the same order in both. */
function repeatedIn(words: string, opening: readonly Occurrence[]): NameInData[] {
  const uses: NameInData[] = [];
  let end = 0;
  for (const { role, place, ...name } of opening) {
    const spelling = escapePattern(name.member ?? name.definition);
    const pattern = new RegExp(String.raw`(?<![\p{L}\p{N}_])${spelling}(?![\p{L}\p{N}_])`, 'giu');
    pattern.lastIndex = end;
    const found = pattern.exec(words);
    if (!found) continue;
    const [written] = found;
    const skip = words.slice(0, found.index).split(written).length - 1;
    uses.push({ ...name, path: ['startsWith'], part: 'value', written, skip });
    end = pattern.lastIndex;
  }
  return uses;
}
