import { groupBy } from '../../../../data/group.js';
import { quote } from '../../../../diagnostics/wording.js';
import { type Fault, type Faults, fault } from '../fault.js';
import { isStanding } from '../log/lifecycle.js';
import type { State } from '../log/state.js';
import { suppliersOf } from '../model/artefacts.js';
import { inputsOf } from '../model/contract.js';
import { areAlternatives, haveInterfaceConflict, isActivated } from '../model/family.js';
import type { GraphModel, Node } from '../model/model.js';
import { neededTogether } from '../model/needs.js';

/** The version of an external input that a contract names. */
interface Pin {
  readonly node: Node;
  readonly position: number;
  readonly artefact: string;
  readonly version: number;
}

/** For nodes that are about to become active. `model` has them so, and `state` is of the graph before. */
export function* pinFaults(model: GraphModel, state: State, nodes: readonly Node[]): Faults {
  for (const pin of nodes.flatMap((node) => pinsOf(model, node)))
    if (isOutdated(state, pin))
      yield fault(
        'interface-mismatch',
        pathOf(pin),
        `${describe(pin)}, which has moved on to version ${state.inputs.get(pin.artefact)?.version}`,
        'name the current version, or none.',
      );
  const help =
    'make the two agree, or declare an INTERFACE conflict. If the input has moved on, pass `--events`.';
  const subjects = new Set(nodes);
  for (const clash of clashesOf(model, state, (node) => subjects.has(node)))
    yield clashFault('interface-mismatch', clash, help);
}

/** For a graph as it is stored. */
export function* pinWarnings(state: State): Faults {
  for (const clash of clashesOf(state.model, state, () => true))
    yield clashFault(
      'pin-mismatch',
      clash,
      'supersede one of the two with a node that agrees with the other.',
    );
}

type Clash = readonly [own: Pin, other: Pin];

/** One for each input that would have to be at two versions at once. */
function* clashesOf(model: GraphModel, state: State, isSubject: (node: Node) => boolean): Iterable<Clash> {
  const pins = [...model.nodes.values()]
    .flatMap((node) => pinsOf(model, node))
    .filter((pin) => isActivated(pin.node) && isStanding(pin.node, state) && !isOutdated(state, pin));
  const disputed = [...groupBy(pins, ({ artefact }) => artefact).values()].filter((all) =>
    all.some(({ version }) => version !== all[0].version),
  );
  if (disputed.length === 0) return;
  const togetherWith = neededTogether(model, (node) => isStanding(node, state));
  const findClash = (own: readonly Pin[], all: readonly Pin[]): Clash | undefined => {
    const reached = togetherWith(own.map(({ node }) => node));
    for (const other of all.filter(({ node, version }) => version !== own[0]?.version && reached.has(node))) {
      const together = togetherWith([other.node]);
      const pin = own.find(({ node }) => together.has(node) && !isExcused(model, node, other.node));
      if (pin) return [pin, other];
    }
    return undefined;
  };
  for (const all of disputed) {
    const subjects = all
      .filter(({ node }) => isSubject(node))
      .sort((left, right) => right.node.index - left.node.index);
    let clash: Clash | undefined;
    for (const own of groupBy(subjects, ({ version }) => version).values()) clash ??= findClash(own, all);
    if (clash) yield clash;
  }
}

function pinsOf(model: GraphModel, node: Node): Pin[] {
  return inputsOf(node).flatMap(({ id: artefact, version }, position) =>
    version === undefined || suppliersOf(model, node, artefact).length > 0
      ? []
      : { node, position, artefact, version },
  );
}

function isOutdated({ inputs }: State, { artefact, version }: Pin): boolean {
  return version < (inputs.get(artefact)?.version ?? 0);
}

function isExcused(model: GraphModel, one: Node, other: Node): boolean {
  return areAlternatives(model, one, other) || haveInterfaceConflict(model, one, other);
}

function clashFault(code: Fault['code'], [own, other]: Clash, help: string): Fault {
  const message = `${describe(own)}, and ${quote(other.node.id)} version ${other.version}, but their results are needed together`;
  return fault(code, pathOf(own), message, help);
}

function describe({ node, artefact, version }: Pin): string {
  return `${quote(node.id)} pins version ${version} of ${quote(artefact)}`;
}

function pathOf({ node, position }: Pin): Fault['path'] {
  return ['nodes', node.index, 'contract', 'inputs', position, 'version'];
}
