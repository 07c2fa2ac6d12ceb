import { type Graph, GraphSchema } from '../../../../../generated/spec/graph-structure.schemas.js';
import { isMapping } from '../../../../data/source.js';
import type { Result } from '../../../../diagnostics/diagnostic.js';
import { quote } from '../../../../diagnostics/wording.js';
import { type Faults, fault, findingsOf } from '../fault.js';
import { isActivated } from '../model/family.js';
import { link } from '../model/link.js';
import type { GraphModel, Node } from '../model/model.js';
import { readShape, type Written } from '../read/shape.js';
import { completenessFaults, contractFaults } from './contracts.js';
import { budgetFaults, delegationFaults } from './delegation.js';
import { interfaceFaults } from './interfaces.js';
import { recordFaults } from './records.js';
import { referenceFaults } from './references.js';
import { integrationFaults, relationFaults } from './relations.js';

/** The model of a graph that breaks no rule. */
export function checkGraph(written: Written): Result<GraphModel> {
  const model = readGraph(written);
  if ('findings' in model) return model;
  const findings = findingsOf(ruleFaults(model.value), written.locate);
  return findings.length > 0 ? { findings } : model;
}

/** The model of a graph that is sound enough to walk, though it may break rules. */
export function readGraph(written: Written): Result<GraphModel> {
  if (isMapping(written.value) && 'proposed_by' in written.value && !('nodes' in written.value)) {
    const swapped = fault('field-invalid', [], 'this is a proposal, not a graph', 'name the graph first.');
    return { findings: findingsOf([swapped], written.locate) };
  }
  const graph = readShape(GraphSchema, written);
  if ('findings' in graph) return graph;
  const findings = findingsOf(damageTo(graph.value), written.locate);
  return findings.length > 0 ? { findings } : { value: link(graph.value) };
}

/** The faults that keep a graph from being linked. */
export function* damageTo(graph: Graph): Faults {
  let hasTwins = false;
  for (const one of referenceFaults(graph)) {
    hasTwins ||= one.code === 'key-duplicate';
    yield one;
  }
  // Two nodes with one id would also look like one node with two parents.
  if (!hasTwins) yield* recordFaults(graph);
}

function* ruleFaults(model: GraphModel): Faults {
  yield* relationFaults(model);
  for (const budget of model.budgets.values()) yield* budgetFaults(budget);
  for (const node of model.nodes.values()) {
    yield* contractFaults(node.record, ['nodes', node.index]);
    if (isActivated(node)) yield* activeFaults(model, node);
  }
}

function* activeFaults(model: GraphModel, node: Node): Faults {
  yield* completenessFaults(node.record, ['nodes', node.index]);
  if (node.children.length > 0 && node.integrators.length === 0)
    yield fault(
      'contract-incomplete',
      ['nodes', node.index, 'id'],
      `${quote(node.id)} has children, but no integration owner`,
      `add an INTEGRATES relation from the owner, usually itself, to ${quote(node.id)}.`,
    );
  yield* integrationFaults(node);
  yield* delegationFaults(node);
  yield* interfaceFaults(model, node);
}
