import type { Finding } from '../../diagnostics/diagnostic.js';
import type { Block, Document, TableBlock } from '../../markdown/document.js';
import type { MachineDefinition } from '../machine/definition.js';
import { CORNER_STATE, MACHINE_TOPIC, SETTING } from '../machine/vocabulary/headers.js';
import { type Proposal, tryDeclarations } from './proposal.js';

export interface MachineTrial {
  /** As much as could be read. */
  readonly machine?: MachineDefinition;
  readonly findings: readonly Finding[];
}

export function tryAsMachine(block: Block, document: Document): MachineTrial {
  const { model, findings } = tryDeclarations(document, [[block, { machine: 'Trial' }]]);
  const definition = model.definitions.get('Trial') ?? model.partial.get('Trial');
  return { machine: definition?.kind === 'machine' ? definition : undefined, findings };
}

/** Adds the guesses that a proposed machine would be warned of, except those that its `states` settle. */
export function withWarnings(proposal: Proposal, all: readonly Proposal[], document: Document): Proposal {
  if (!proposal.declaration?.machine) return proposal;
  const { matches: _original, ...own } = proposal.declaration;
  const listings = all.flatMap(({ block, declaration }) =>
    own.states && declaration?.table === own.states ? [[block, declaration] as const] : [],
  );
  const { findings } = tryDeclarations(document, [...listings, [proposal.block, own]]);
  const warnings = findings.filter(({ code }) => code.endsWith('-assumed')).map(({ message }) => message);
  return warnings.length > 0 ? { ...proposal, warnings } : proposal;
}

/** Whether one line leads to a state that another leaves, as no table of renames or of options does. */
export function isConnected({ transitions }: MachineDefinition): boolean {
  const moves = transitions.filter(({ from, to }) => from !== to);
  const lines = new Map(moves.map(({ from, span }) => [from, span.line]));
  return moves.some(({ to, span }) => (lines.get(to) ?? span.line) !== span.line);
}

export function isReadWhole({ findings }: MachineTrial): boolean {
  return !findings.some(({ code }) => /-(?:unreadable|assumed)$/.test(code));
}

/** Whether some layout claims the table, and its moves or its words bear that out. */
export function isMachine(block: TableBlock, document: Document): boolean {
  if (SETTING.test(block.header[0]?.text ?? '')) return false;
  const trial = tryAsMachine(block, document);
  if (trial.findings.some(({ code, line }) => code === 'layout-ambiguous' && line === block.line))
    return false;
  const headers = block.header.map(({ text }) => text);
  const stateHeaders = headers.filter((header) => CORNER_STATE.test(header)).length;
  const isWhole = isReadWhole(trial);
  const connects = trial.machine !== undefined && isConnected(trial.machine);
  const topics = [block.heading, ...headers].filter((text) => MACHINE_TOPIC.test(text)).length;
  // Any one of these is also true of some tables of options, renames or plans.
  const signs = [
    topics > 0,
    topics > 1,
    stateHeaders > 0,
    stateHeaders > 1,
    connects,
    isWhole && (connects || topics > 0 || hasShapeOfMoves(headers, trial)),
  ];
  return signs.filter(Boolean).length > 1;
}

/** "From | To" also heads renames, which have no events and are one to one. Two rows are too few to tell. */
function hasShapeOfMoves([first = '']: readonly string[], { machine }: MachineTrial): boolean {
  const moves = machine?.transitions ?? [];
  const names = new Set(moves.flatMap(({ from, to }) => [from, to]));
  const hasCauses = moves.some(({ event, guard }) => event ?? guard);
  return hasCauses || (/^from\b/i.test(first) && (moves.length < 3 || names.size < moves.length * 2));
}
