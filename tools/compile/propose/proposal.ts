import type { Mapping } from '../../data/source.js';
import { type Finding, isFatal, wholeFile } from '../../diagnostics/diagnostic.js';
import type { Block, Document, InlineDeclaration } from '../../markdown/document.js';
import { type Compiled, compile } from '../compile.js';
import type { MachineBlock } from '../machine/blocks.js';
import type { Transition } from '../machine/definition.js';

export interface Proposal {
  readonly block: MachineBlock;
  /** Absent for a block that is generated, declared or ignored already. */
  readonly declaration?: Mapping;
  /** Its position among the blocks of its sort under the same heading, if there are several. */
  readonly nth?: number;
  /** For a diagram or a list, the moves that could be read. */
  readonly moves?: readonly Transition[];
  /** What would stop the declaration from compiling. */
  readonly obstacles: readonly string[];
  /** For a machine, what would be read by a guess. */
  readonly warnings?: readonly string[];
}

type Declared = readonly (readonly [Block, Mapping])[];

/** Compiles some tables of a document as if they had these declarations, and nothing else were there. */
export function tryDeclarations(document: Document, declared: Declared): Compiled {
  const { file } = document;
  const declarations = declared.map(([block, value], index): InlineDeclaration => {
    return {
      ...block,
      value,
      block: index,
      source: { file, format: 'json', text: JSON.stringify(value), line: block.line, indents: [] },
    };
  });
  const trial = { ...document, isNormative: false, blocks: declared.map(([block]) => block), declarations };
  return compile(new Map([[file, trial]]), { entries: [], locate: () => wholeFile(file) });
}

export function faultsOf(document: Document, declared: Declared): Finding[] {
  return tryDeclarations(document, declared).findings.filter(isFatal);
}
