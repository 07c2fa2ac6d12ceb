import { wholeFile } from '../../diagnostics/diagnostic.js';
import { type Document, regionAt } from '../../markdown/document.js';
import { compile } from '../compile.js';
import { type MachineBlock, machineSorts } from '../machine/blocks.js';
import type { MachineDefinition } from '../machine/definition.js';
import { MACHINE_TOPIC } from '../machine/vocabulary/headers.js';
import { namesOf } from '../model.js';
import { foldName, pascalCase } from '../names.js';
import { isConnected, isReadWhole, type MachineTrial, tryAsMachine } from './machine.js';
import { freeName, takeName } from './name.js';
import { faultsOf, type Proposal } from './proposal.js';

/** Proposes the state diagrams and lists of arrows. One that repeats a table of its page is held to that table. */
export function proposeDrawnMachines(
  document: Document,
  tables: readonly Proposal[],
  taken: Set<string>,
): Proposal[] {
  const sorts = machineSorts(document.blocks.filter(({ type }) => type !== 'table'));
  const others = sorts.flat().length > 0 ? machinesOf(document, tables) : [];
  return sorts.flatMap((sort) =>
    sort.flatMap((block): Proposal[] => {
      const trial = tryAsMachine(block, document);
      if (block.type === 'list' && !listsMoves(block, trial)) return [];
      const siblings = sort.filter(({ heading }) => heading === block.heading);
      const nth = siblings.length > 1 ? siblings.indexOf(block) + 1 : undefined;
      const original = trial.machine && likeliest(trial.machine, others);
      return [
        { block, nth, moves: trial.machine?.transitions, ...declare(block, original, document, taken) },
      ];
    }),
  );
}

function declare(
  block: MachineBlock,
  original: MachineDefinition | undefined,
  document: Document,
  taken: Set<string>,
): Pick<Proposal, 'declaration' | 'obstacles'> {
  if (document.marked.includes(document.blocks.indexOf(block)) || regionAt(document.regions, block.line))
    return { obstacles: [] };
  const name = original
    ? takeName(original.name + pascalCase(block.type), taken)
    : freeName('machine', block, document, taken);
  const obstacles = faultsOf(document, [[block, { machine: name }]]).map(({ message }) => message);
  return { declaration: { machine: name, ...(original && { matches: original.name }) }, obstacles };
}

/** Most lists of arrows are menu paths, renames or steps of a recipe. */
function listsMoves({ heading }: MachineBlock, trial: MachineTrial): boolean {
  if (!trial.machine || trial.findings.some(({ code }) => code === 'layout-ambiguous')) return false;
  const signs = [MACHINE_TOPIC.test(heading), isConnected(trial.machine), isReadWhole(trial)];
  return signs.filter(Boolean).length > 1;
}

/** The machines that the page declares, and those that are proposed for its tables. */
function machinesOf(document: Document, tables: readonly Proposal[]): MachineDefinition[] {
  const { file } = document;
  const { model } = compile(new Map([[file, document]]), { entries: [], locate: () => wholeFile(file) });
  const proposed = tables.flatMap(({ block, declaration }) => {
    const machine = declaration?.machine ? tryAsMachine(block, document).machine : undefined;
    return machine ? { ...machine, name: String(declaration?.machine) } : [];
  });
  return [...[...model.definitions.values()].filter((one) => one.kind === 'machine'), ...proposed];
}

/** The machine that has most of the same states, if two thirds of the states of both are shared. */
function likeliest(
  drawn: MachineDefinition,
  others: readonly MachineDefinition[],
): MachineDefinition | undefined {
  const states = new Set(namesOf(drawn).map(foldName));
  const likeness = (other: MachineDefinition): number => {
    const shared = namesOf(other).filter((name) => states.has(foldName(name))).length;
    return shared / (states.size + other.members.length - shared);
  };
  return others
    .filter((other) => likeness(other) >= 2 / 3)
    .sort((left, right) => likeness(right) - likeness(left))[0];
}
