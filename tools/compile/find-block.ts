import { finding, type Result } from '../diagnostics/diagnostic.js';
import { count, quote, suggest } from '../diagnostics/wording.js';
import type { Block, Document, InlineDeclaration } from '../markdown/document.js';
import { withoutId } from '../markdown/heading-id.js';
import type { Declaration, Locator } from './declaration.js';
import { blockTypesFor, machineSorts } from './machine/blocks.js';

const NOUNS: Record<Block['type'], string> = {
  table: 'table',
  list: 'list',
  paragraph: 'paragraph',
  data: 'YAML or JSON block',
  diagram: 'Mermaid diagram',
};

export function blockBelow(
  declaration: Declaration,
  comment: InlineDeclaration,
  document: Document,
): Result<Block> {
  const { blocks } = declaration.kind;
  const block = comment.block === undefined ? undefined : document.blocks[comment.block];
  if (block && (blocks.includes(block.type) || block.damage?.cause === 'merge')) return { value: block };
  if (block?.type === 'paragraph' && blocks.includes('table') && block.content.text.includes('|')) {
    return {
      value: { ...block, type: 'table', header: [], rows: [], damage: { ...block, cause: 'unparsed' } },
    };
  }
  const noun = NOUNS[blocks[0] ?? 'table'];
  const message = `no ${noun} stands below the declaration of ${declaration.name}`;
  const help = `move the comment directly above the ${noun}, at the same indentation.`;
  return { findings: [finding('definition-missing', { ...comment, file: document.file }, message, help)] };
}

export function blockAt(declaration: Declaration, locator: Locator, document: Document): Result<Block> {
  const { heading, nth, startsWith } = locator;
  // Nearly every section has paragraphs, so one counts only when it is asked for by its words.
  const { kind, options } = declaration;
  const types = (kind.name === 'machine' ? blockTypesFor(options?.layout) : kind.blocks).filter(
    (type) => type !== 'paragraph' || startsWith !== undefined,
  );
  const sorts = sortsFor(declaration, types, document);
  const ofType = sorts.flat();
  const under =
    sorts.map((sort) => underHeading(sort, withoutId(heading))).find((sort) => sort.length > 0) ?? [];
  const candidates = under.filter((block) => startsWith === undefined || opensWith(block, startsWith));
  const block = candidates[(nth ?? 1) - 1];
  if (block && (nth !== undefined || candidates.length === 1)) return { value: block };

  const present = types.filter((type) => under.some((block) => block.type === type));
  const noun = (present.length > 0 ? present : types).map((type) => NOUNS[type]).join(' or ');
  const where = `under ${quote(heading)} in ${document.file}`;
  const lines = (blocks: readonly Block[]): string => blocks.map(({ line }) => line).join(', ');
  const missing = (option: keyof Locator, message: string, help: string): Result<Block> => ({
    findings: [finding('definition-missing', declaration.locate([option]), message, help)],
  });
  if (under.length === 0) {
    const headings = [...new Set(ofType.map((other) => other.heading))];
    const help = headings.length > 0 ? suggest(heading, headings) : `the document has no ${noun}.`;
    return missing('heading', `no ${noun} stands ${where}`, help);
  }
  if (candidates.length === 0) {
    return missing(
      'startsWith',
      `no ${noun} ${where} starts so`,
      `copy the first words from line ${lines(under)}.`,
    );
  }
  const found = `${count(candidates.length, noun)} ${where} (line ${lines(candidates)})`;
  if (!block) return missing('nth', `found only ${found}`, 'lower `nth`.');
  const help = 'choose one with `nth` (from 1) or `startsWith`.';
  return {
    findings: [finding('definition-ambiguous', declaration.locate(['heading']), `found ${found}`, help)],
  };
}

/** The blocks that a declaration could mean, in sorts. The first sort that stands under its heading is taken. */
function sortsFor({ kind }: Declaration, types: readonly Block['type'][], { blocks }: Document): Block[][] {
  const ofType = blocks.filter(({ type }) => types.includes(type));
  return kind.name === 'machine' ? machineSorts(ofType) : [ofType];
}

function loosen(text: string): string {
  return text.normalize('NFC').trim().replace(/\s+/g, ' ').toLowerCase();
}

function underHeading(blocks: readonly Block[], heading: string): Block[] {
  const exact = blocks.filter((block) => block.heading === heading);
  return exact.length > 0 ? exact : blocks.filter((block) => loosen(block.heading) === loosen(heading));
}

function opensWith(block: Block, words: string): boolean {
  return loosen(openingOf(block)).startsWith(loosen(words.replace(/^\s*\|/, '')));
}

function openingOf(block: Block): string {
  switch (block.type) {
    case 'table':
      return block.header.map(({ text }) => text).join(' | ');
    case 'list':
      return block.items[0]?.text ?? '';
    case 'paragraph':
      return block.content.text;
    case 'data':
    case 'diagram':
      return block.source.text;
  }
}
