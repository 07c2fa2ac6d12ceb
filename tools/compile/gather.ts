import type { StepName } from '../data/memory.js';
import { type Locate, locator, within } from '../data/read.js';
import { isMapping, type Value } from '../data/source.js';
import { type Finding, finding, isFatal, type Result } from '../diagnostics/diagnostic.js';
import { cite, suggest } from '../diagnostics/wording.js';
import { type Block, type Detail, type Document, regionAt } from '../markdown/document.js';
import { type Declaration, readDeclaration } from './declaration.js';
import { blockAt, blockBelow } from './find-block.js';
import { projectPath } from './project-path.js';
import type { RuleMemory } from './rule-memory.js';

/** The config's `define` list, as it was typed. */
export interface Defines {
  readonly entries: readonly Value[];
  readonly locate: Locate;
}

export interface Gathered {
  readonly declaration: Declaration;
  readonly source?: { readonly file: string; readonly block: Block };
}

/** What other definitions need to know of a declaration. */
export interface Listed {
  readonly name: string;
  readonly kind: string;
  /** The document of its block, if that was found. */
  readonly file?: string;
  /** That of the heading above its block. */
  readonly anchor?: string;
}

export interface Declared extends Listed {
  readonly open: () => Gathered;
}

interface Reading {
  readonly gathered: readonly Gathered[];
  readonly findings: readonly Finding[];
}

/** Finds a document by any of its paths. */
export type Documents = ReadonlyMap<string, Document>;

/** The documents that `define` names, and how much of each it needs. */
export function definedDocuments({ entries }: Defines): Map<string, Detail> {
  const details = new Map<string, Detail>();
  for (const entry of entries) {
    const file = documentOf(entry);
    if (file === undefined) continue;
    details.set(file, isMapping(entry) && 'list' in entry ? 'prose' : (details.get(file) ?? 'blocks'));
  }
  return details;
}

function documentOf(entry: Value): string | undefined {
  return isMapping(entry) && typeof entry.doc === 'string' ? projectPath(entry.doc) : undefined;
}

/** Reads every declaration, inline or configured, and finds its block. */
export function gather(
  documents: Documents,
  defines: Defines,
  memory: RuleMemory,
): { declared: Map<string, Declared>; findings: Finding[] } {
  const findings: Finding[] = [];
  const declared = new Map<string, Declared>();
  const add = (step: StepName, document: Document | undefined, read: () => Reading): void => {
    const reading = memory.once(() => {
      if (document) memory.dependOnRules(document.file);
      return read();
    });
    const list = () => ({ listed: reading().gathered.map(listedOf), faults: reading().findings });
    // The finding for a missing document suggests others, and so depends on them all.
    const { listed, faults } = document ? memory.step(step, list, document.file) : list();
    findings.push(...faults);
    listed.forEach((one, index) => {
      const open = () => reading().gathered[index] as Gathered;
      const earlier = declared.get(one.name);
      if (earlier) findings.push(duplicate(open().declaration, earlier.open().declaration));
      else declared.set(one.name, { ...one, open });
    });
  };

  for (const document of new Set(documents.values())) {
    if (document.declarations.length > 0)
      add(['declarations', document.file], document, () => readComments(document));
  }
  for (const [index, entry] of defines.entries.entries()) {
    const document = documents.get(documentOf(entry) ?? '');
    add(['define', String(index)], document, () =>
      readEntry(entry, within(defines.locate, index), documents),
    );
  }
  return { declared, findings };
}

function listedOf({ declaration: { name, kind }, source }: Gathered): Listed {
  return { name, kind: kind.name, file: source?.file, anchor: source?.block.anchor };
}

function readComments(document: Document): Reading {
  const findings: Finding[] = [];
  const gathered = document.declarations.flatMap((comment) => {
    const { declaration, findings: faults } = readDeclaration(
      comment.value,
      locator(comment.source),
      'comment',
    );
    findings.push(...faults);
    if (!declaration) return [];
    return withBlock(declaration, findings, document, blockBelow(declaration, comment, document));
  });
  return { gathered, findings };
}

function readEntry(entry: Value, locate: Locate, documents: Documents): Reading {
  const { declaration, findings: faults } = readDeclaration(entry, locate, 'config');
  const findings = [...faults];
  const gathered = declaration
    ? [withBlock(declaration, findings, ...follow(declaration, documents, findings))]
    : [];
  return { gathered, findings };
}

function withBlock(
  declaration: Declaration,
  findings: Finding[],
  document?: Document,
  found?: Result<Block>,
): Gathered {
  const placed = document && found && refuseInRegion(found, declaration, document);
  if (placed && 'findings' in placed) findings.push(...placed.findings);
  return {
    declaration,
    source: placed && 'value' in placed ? { file: document.file, block: placed.value } : undefined,
  };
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
  const isUnreadable = document.blocks.length === 0 && document.findings.some(isFatal);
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
