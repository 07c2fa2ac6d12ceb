import type { CompletionItem } from 'vscode-languageserver';
import { yamlLinesOf } from '../../markdown/comments.js';
import type { Document } from '../../markdown/document.js';
import { DEFAULT_FIXTURES } from '../../project/config.js';
import { CONFIG_FILES } from '../../project/find-config.js';
import { expandGlobs } from '../../project/glob.js';
import type { Project } from '../../project/load.js';
import type { Cursor } from '../cursor.js';
import { declaredIn } from '../definitions.js';
import { blockChoices } from './block.js';
import { caseFileChoices } from './cases.js';
import type { Choice } from './choices.js';
import { configurationChoices } from './configuration.js';
import { commentChoices } from './declaration.js';
import { inData, inMarkdown, itemsOf, type Offer } from './items.js';
import { CURSOR, type Slot, slotIn, within } from './slot.js';
import { valueChoicesOf } from './typed-value.js';

/** The body of a comment for normark that holds the cursor. One that is not closed yet ends with the cursor's line. */
const OPEN_COMMENT = /(?:<!--+|\{\s*\/\*+)\s*normark:?(\s(?:(?!<!--|-->|\*\/)[\s\S])*)$/i;
const REST_OF_COMMENT = /^(?:(?!<!--|\/\*|\n\s*\n)[\s\S])*?(?=-+->|\*+\/)|^.*/;

/** `text` is the file's, with line feeds only. */
export function complete(cursor: Cursor, text: string): CompletionItem[] {
  const lines = text.split('\n');
  const line = lines[cursor.line - 1];
  if (line === undefined) return [];
  const [typed, rest] = [line.slice(0, cursor.column - 1), line.slice(cursor.column - 1)];
  const marked = lines.with(cursor.line - 1, typed + CURSOR + rest);
  const project = cursor.analysis.latestProject;
  const document = cursor.analysis.project?.sources.get(cursor.real)?.document;
  const offer =
    project && document
      ? offerInPage(cursor, marked, typed, document, project)
      : offerInData(cursor, marked, project);
  return offer ? itemsOf(offer, cursor, typed, rest) : [];
}

function offerInPage(
  cursor: Cursor,
  marked: readonly string[],
  typed: string,
  document: Document,
  project: Project,
): Offer | undefined {
  const { model } = project;
  const body = commentAround(marked.join('\n'));
  if (body !== undefined) {
    const block = document.blocks.find(({ line }) => line > cursor.line);
    return offerAt(yamlLinesOf(body), 'yaml', (slot) => commentChoices({ slot, model, document, block }));
  }
  const declared = declaredIn(document, project).find(
    ({ block }) => block.line <= cursor.line && cursor.line <= block.lastLine,
  );
  if (!declared) return undefined;
  const { block, declaration } = declared;
  if (block.type !== 'data') return inMarkdown(blockChoices(declared, cursor, typed, model), block);
  const { line, format } = block.source;
  const lines = marked.slice(line - 1, block.lastLine - 1).map(withoutQuoteMarks);
  return offerAt(lines, format, (slot) =>
    valueChoicesOf(declaration.options?.conforms?.toString(), slot, model),
  );
}

function commentAround(text: string): string | undefined {
  const offset = text.indexOf(CURSOR);
  const before = OPEN_COMMENT.exec(text.slice(0, offset))?.[1];
  if (before === undefined) return undefined;
  const [first, ...more] = (before + REST_OF_COMMENT.exec(text.slice(offset))?.[0]).split('\n');
  return [first, ...more.map(withoutQuoteMarks)].join('\n');
}

function withoutQuoteMarks(line: string): string {
  return line.replace(/^(?:\s*>)+/, '');
}

function offerInData(
  { real }: Cursor,
  marked: readonly string[],
  project: Project | undefined,
): Offer | undefined {
  if (!/\.(?:json|ya?ml)$/i.test(real)) return undefined;
  const offer = (choose: (slot: Slot) => Choice[]): Offer | undefined =>
    offerAt(marked, /\.json$/i.test(real) ? 'json' : 'yaml', choose);
  if (real === 'package.json')
    return offer((slot) =>
      slot.path[0] === 'normark' ? configurationChoices(within(slot, 1), project) : [],
    );
  if (CONFIG_FILES.includes(real)) return offer((slot) => configurationChoices(slot, project));
  if (!project) return undefined;
  const { snapshot, config, model } = project;
  const isAmong = (patterns: readonly string[]): boolean =>
    expandGlobs(snapshot, { patterns }).matches.some((match) => match.real === real);
  if (isAmong(config.fixtures ?? DEFAULT_FIXTURES)) return offer((slot) => caseFileChoices(slot, model));
  const schema = config.validate.find(({ files }) => isAmong(files))?.schema;
  return schema === undefined ? undefined : offer((slot) => valueChoicesOf(schema, slot, model));
}

function offerAt(
  lines: readonly string[],
  format: 'yaml' | 'json',
  choose: (slot: Slot) => Choice[],
): Offer | undefined {
  const slot = slotIn(lines.join('\n'));
  return slot && inData(choose(slot), slot, format);
}
