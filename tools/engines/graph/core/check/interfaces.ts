import type { GraphInput } from '../../../../../generated/spec/graph-nodes.schemas.js';
import { quote } from '../../../../diagnostics/wording.js';
import { type Faults, fault } from '../fault.js';
import { suppliersOf } from '../model/artefacts.js';
import { inputsOf, outputsOf } from '../model/contract.js';
import { dependenciesOf, haveInterfaceConflict, isWithin, latestOf } from '../model/family.js';
import type { GraphModel, Node } from '../model/model.js';

export function* interfaceFaults(model: GraphModel, consumer: Node): Faults {
  for (const [position, input] of inputsOf(consumer).entries()) {
    const path = ['nodes', consumer.index, 'contract', 'inputs', position];
    for (const supplier of suppliersOf(model, consumer, input.id).filter((node) => !node.isRetired)) {
      if (!waitsFor(model, consumer, supplier))
        yield fault(
          'dependency-undeclared',
          path,
          `${quote(consumer.id)} reads ${quote(input.id)} from ${quote(supplier.id)}, but does not depend on it`,
          `add a blocking DEPENDS_ON relation from ${quote(consumer.id)} to ${quote(supplier.id)}, required for EXECUTION.`,
        );
      const mismatch = findMismatch(input, supplier);
      if (mismatch !== undefined && !haveInterfaceConflict(model, consumer, supplier))
        yield fault(
          'interface-mismatch',
          path,
          `${quote(consumer.id)} expects ${mismatch}`,
          'make the two agree, or declare an INTERFACE conflict between them.',
        );
    }
  }
}

function waitsFor(model: GraphModel, consumer: Node, supplier: Node): boolean {
  const targets = dependenciesOf(model, consumer).flatMap(({ target }) => target.group?.nodes ?? target);
  return [consumer, ...targets.map(latestOf)].some((top) => isWithin(model, supplier, top));
}

function findMismatch(input: GraphInput, supplier: Node): string | undefined {
  const offered = outputsOf(supplier).find(({ id }) => id === input.id)?.interface;
  if (input.interface === undefined || input.interface === offered) return undefined;
  const offer = offered === undefined ? 'names no interface' : `produces ${quote(offered)}`;
  return `${quote(input.id)} as ${quote(input.interface)}, but ${quote(supplier.id)} ${offer}`;
}
