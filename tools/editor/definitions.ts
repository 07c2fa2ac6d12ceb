import { type DocumentedMember, documentedMembers, isComparable } from '../checks/code/documented.js';
import { type Declaration, readDeclaration } from '../compile/declaration.js';
import { blockAt, blockBelow } from '../compile/find-block.js';
import type { CompiledModel, Definition, Summary } from '../compile/model.js';
import { projectPath } from '../compile/project-path.js';
import { locator } from '../data/read.js';
import { isMapping } from '../data/source.js';
import type { Result } from '../diagnostics/diagnostic.js';
import type { Block, Document } from '../markdown/document.js';
import type { Project } from '../project/load.js';

/** While it is being typed, as much of it as could be read. */
export function definitionNamed(name: string, model: CompiledModel): Definition | undefined {
  return model.definitions.get(name) ?? model.partial.get(name);
}

/** The wanted definitions, and what could be read of every broken one. Taking a definition compiles it. */
export function definitionsWhere(
  isWanted: (summary: Summary) => boolean,
  model: CompiledModel,
): Definition[] {
  const whole = model.summaries.filter(isWanted).flatMap(({ name }) => model.definitions.get(name) ?? []);
  return [...whole, ...model.partial.values()];
}

/** Its keys, values, states or fields. */
export function membersOf(definition: Definition): DocumentedMember[] {
  return isComparable(definition) ? documentedMembers(definition) : [];
}

export function blockAround({ blocks }: Document, line: number): Block | undefined {
  return blocks.findLast((block) => block.line <= line && line <= block.lastLine);
}

export interface DeclaredBlock {
  readonly declaration: Declaration;
  readonly block: Block;
}

/** A page's blocks that have a declaration, in a comment or under `define`, whether or not they compile. */
export function declaredIn(document: Document, { config }: Project): DeclaredBlock[] {
  const inline = document.declarations.flatMap((comment) => {
    const { declaration } = readDeclaration(comment.value, locator(comment.source), 'comment');
    return declaration ? withBlock(declaration, blockBelow(declaration, comment, document)) : [];
  });
  const configured = config.define
    .filter((entry) => isMapping(entry) && projectPath(String(entry.doc)) === document.file)
    .flatMap((entry) => {
      const { declaration } = readDeclaration(entry, config.locate, 'config');
      return declaration?.locator
        ? withBlock(declaration, blockAt(declaration, declaration.locator, document))
        : [];
    });
  return [...inline, ...configured];
}

function withBlock(declaration: Declaration, found: Result<Block>): DeclaredBlock[] {
  return 'value' in found ? [{ declaration, block: found.value }] : [];
}
