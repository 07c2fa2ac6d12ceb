import { type Locate, locator, within } from '../data/read.js';
import { isMapping, type Value } from '../data/source.js';
import { type Finding, finding, type Result } from '../diagnostics/diagnostic.js';
import { cite, suggest } from '../diagnostics/wording.js';
import { type Block, type Detail, type Document, regionAt } from '../markdown/document.js';
import { type Declaration, readDeclaration } from './declaration.js';
import { blockAt, blockBelow } from './find-block.js';
import { projectPath } from './project-path.js';

/** The config's `define` list, as it was typed. */
export interface Defines {
  readonly entries: readonly Value[];
  readonly locate: Locate;
}

export interface Gathered {
  readonly declaration: Declaration;
  readonly source?: { readonly file: string; readonly block: Block };
}

/** Finds a document by any of its paths. */
export type Documents = ReadonlyMap<string, Document>;

/** The documents that `define` names, and how much of each it needs. */
export function definedDocuments({ entries }: Defines): Map<string, Detail> {
  const details = new Map<string, Detail>();
  for (const entry of entries) {
    if (!isMapping(entry) || typeof entry.doc !== 'string') continue;
    const file = projectPath(entry.doc);
    details.set(file, 'list' in entry ? 'prose' : (details.get(file) ?? 'blocks'));
  }
  return details;
}

/** Reads every declaration, inline or configured, and finds its block. */
export function gather(
  documents: Documents,
  defines: Defines,
): { gathered: Gathered[]; findings: Finding[] } {
  const findings: Finding[] = [];
  const byName = new Map<string, Gathered>();
  const add = (declaration: Declaration, document?: Document, found?: Result<Block>): void => {
    const placed = document && found && refuseInRegion(found, declaration, document);
    if (placed && 'findings' in placed) findings.push(...placed.findings);
    const source = placed && 'value' in placed ? { file: document.file, block: placed.value } : undefined;
    const earlier = byName.get(declaration.name);
    if (earlier) findings.push(duplicate(declaration, earlier.declaration));
    else byName.set(declaration.name, { declaration, source });
  };

  for (const document of new Set(documents.values())) {
    for (const comment of document.declarations) {
      const { declaration, findings: faults } = readDeclaration(
        comment.value,
        locator(comment.source),
        'comment',
      );
      findings.push(...faults);
      if (declaration) add(declaration, document, blockBelow(declaration, comment, document));
    }
  }
  for (const [index, entry] of defines.entries.entries()) {
    const { declaration, findings: faults } = readDeclaration(entry, within(defines.locate, index), 'config');
    findings.push(...faults);
    if (declaration) add(declaration, ...follow(declaration, documents, findings));
  }
  return { gathered: [...byName.values()], findings };
}

function follow(
  declaration: Declaration,
  documents: Documents,
  findings: Finding[],
): [Document?, Result<Block>?] {
  if (!declaration.locator) return [];
  const file = projectPath(declaration.locator.doc);
  const document = documents.get(file);
  if (!document) {
    const help = suggest(file, [...documents.keys()]);
    findings.push(
      finding('definition-missing', declaration.locate(['doc']), `there is no document ${file}`, help),
    );
    return [];
  }
  const isUnreadable = document.blocks.length === 0 && document.findings.length > 0;
  return isUnreadable ? [] : [document, blockAt(declaration, declaration.locator, document)];
}

/** A fact lives in Markdown or in code. Inside a region it would be both. */
function refuseInRegion(found: Result<Block>, declaration: Declaration, document: Document): Result<Block> {
  if ('findings' in found) return found;
  const region = regionAt(document.regions, found.value.line);
  if (!region) return found;
  const message = `${declaration.name} stands inside the region that opens on line ${region.line}`;
  const help = 'a region is overwritten from its source: move the definition out of it.';
  return { findings: [finding('region-invalid', { ...found.value, file: document.file }, message, help)] };
}

function duplicate(later: Declaration, earlier: Declaration): Finding {
  const first = earlier.locate([earlier.kind.name]);
  const message = `${later.name} is already declared at ${cite(first)}`;
  return finding('definition-duplicate', later.locate([later.kind.name]), message, 'rename one of them.', {
    related: [{ at: first, message: 'the first is here' }],
  });
}
