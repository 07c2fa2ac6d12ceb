import { quote } from '../../../../diagnostics/wording.js';
import { pinFaults } from '../check/pins.js';
import { unknownName } from '../check/references.js';
import { type Faults, fault } from '../fault.js';
import { isStanding } from '../log/lifecycle.js';
import type { State } from '../log/state.js';
import { suppliersOf } from '../model/artefacts.js';
import { inputsOf, outputsOf } from '../model/contract.js';
import { areAlternatives, haveInterfaceConflict, isActivated, isWithin, subtreeOf } from '../model/family.js';
import type { GraphModel, Node } from '../model/model.js';
import type { Split } from './gates/gate.js';

/** Whether what the new children read and produce fits the rest of the graph. */
export function* artefactFaults(split: Split, state: State): Faults {
  const children = split.children.filter(isActivated);
  // A child that disagrees with its parent is told so, and needs no second message.
  const agreeing = children.filter((child) => [...agreementFaults(split, child)].length === 0);
  yield* pinFaults(split.model, state, agreeing);
  for (const child of children) {
    yield* inputFaults(split, child);
    yield* outputFaults(split, child);
    yield* agreementFaults(split, child);
    yield* replacementFaults(split.model, child, state);
  }
}

function* inputFaults({ model, parent }: Split, child: Node): Faults {
  const given = inputsOf(parent).map(({ id }) => id);
  for (const [position, { id, version }] of inputsOf(child).entries()) {
    const path = ['nodes', child.index, 'contract', 'inputs', position];
    const suppliers = suppliersOf(model, child, id).filter(({ isRetired }) => !isRetired);
    if (suppliers.length === 0 && !given.includes(id)) {
      const others = [...given, ...model.producers.keys()].filter((name) => name !== id);
      yield unknownName(id, `an input of ${quote(parent.id)}, or another node's output`, others, path);
    }
    const other = suppliers.find(({ record }) => record.version !== (version ?? record.version));
    if (other)
      yield fault(
        'interface-mismatch',
        [...path, 'version'],
        `${quote(child.id)} expects version ${version} of ${quote(id)}, but ${quote(other.id)} is at version ${other.record.version}`,
        "name the producer's version, or none.",
      );
  }
}

function* outputFaults({ model }: Split, child: Node): Faults {
  const isRival = (other: Node): boolean =>
    other.index < child.index &&
    !other.isRetired &&
    !areAlternatives(model, child, other) &&
    !haveInterfaceConflict(model, child, other);
  for (const [position, { id }] of outputsOf(child).entries()) {
    const rival = suppliersOf(model, child, id).find(isRival);
    if (rival)
      yield fault(
        'interface-mismatch',
        ['nodes', child.index, 'contract', 'outputs', position],
        `${quote(child.id)} and ${quote(rival.id)} both produce ${quote(id)}`,
        'rename one output, supersede the older node, make the two alternatives, or declare an INTERFACE conflict.',
      );
  }
}

type Terms = {
  readonly id: string;
  readonly version?: number | undefined;
  readonly interface?: string | undefined;
};

/** An artefact that a child shares with its parent has one version and one form, or one of the two cannot finish. */
function* agreementFaults({ model, parent }: Split, child: Node): Faults {
  if (haveInterfaceConflict(model, child, parent)) return;
  for (const [list, termsOf] of [
    ['inputs', inputsOf],
    ['outputs', outputsOf],
  ] as const)
    for (const [position, own] of termsOf(child).entries()) {
      const difference = findDifference(own, termsOf(parent));
      if (difference !== undefined)
        yield fault(
          'interface-mismatch',
          ['nodes', child.index, 'contract', list, position],
          `${quote(child.id)} and its parent disagree on the ${difference}`,
          'make the two agree, or declare an INTERFACE conflict between them.',
        );
    }
}

function findDifference(own: Terms, others: readonly Terms[]): string | undefined {
  const other = others.find(({ id }) => id === own.id);
  for (const key of ['version', 'interface'] as const) {
    const [left, right] = [own[key], other?.[key]];
    if (left !== undefined && right !== undefined && left !== right)
      return `${key} of ${quote(own.id)}: ${quote(String(left))} against ${quote(String(right))}`;
  }
  return undefined;
}

/** Whoever waited for a replaced node waits for the child instead, and still needs its inputs. */
function* replacementFaults(model: GraphModel, child: Node, state: State): Faults {
  const replaced = replacedBy(child);
  const isLeft = (node: Node): boolean => !replaced.some((top) => isWithin(model, node, top));
  const artefacts = replaced.flatMap(subtreeOf).flatMap(outputsOf);
  for (const id of new Set(artefacts.map((output) => output.id))) {
    const reader = model.consumers.get(id)?.find((consumer) => {
      if (!isLeft(consumer) || !isStanding(consumer, state)) return false;
      const suppliers = suppliersOf(model, consumer, id);
      const isSupplied = suppliers.every(isLeft) || suppliers.some((one) => isLeft(one) && !one.isRetired);
      return !isSupplied && !haveInterfaceConflict(model, consumer, child);
    });
    if (reader)
      yield fault(
        'interface-mismatch',
        ['nodes', child.index, 'contract', 'outputs'],
        `${quote(child.id)} may replace the producer of ${quote(id)}, which ${quote(reader.id)} reads, but does not produce it`,
        `add it to the outputs, or declare an INTERFACE conflict with ${quote(reader.id)}.`,
      );
  }
}

/** The siblings whose results are lost if the child is kept: its alternatives, and those that it supersedes. */
function replacedBy(child: Node): Node[] {
  return (child.parent?.children ?? []).filter(({ id, group, supersededBy }) =>
    supersededBy?.target === child
      ? supersededBy.record.invalidates !== false
      : group !== undefined && group === child.group && id !== child.id,
  );
}
