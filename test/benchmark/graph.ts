import { GRAPH_ACTION_VALUES } from '../../generated/spec/graph-scheduling.js';
import { BOT, completed, graphOf, logOf, node, relation, splitOf } from '../graph/samples.js';
import { scratch } from '../support/scratch.js';

const FAN_OUT = 5;
const EVENTS_PER_NODE = 10;
const UNITS_PER_NODE = 10;
const WRITERS = 4;

const idOf = (index) => `n${index}`;
const parentOf = (index) => Math.floor((index - 1) / FAN_OUT);
const folderOf = (index) => (index === 0 ? 'src' : `${folderOf(parentOf(index))}/${idOf(index)}`);
/** The last of five siblings reads the output of the first. */
const supplierOf = (index) => (index > 0 && index % FAN_OUT === 0 ? index - FAN_OUT + 1 : undefined);

function childrenOf(index, count) {
  return Array.from({ length: FAN_OUT }, (_, nth) => index * FAN_OUT + 1 + nth).filter((one) => one < count);
}

function sizeOf(index, count) {
  return childrenOf(index, count).reduce((sum, child) => sum + sizeOf(child, count), 1);
}

function nodeAt(index) {
  const supplier = supplierOf(index);
  return node(idOf(index), {
    inputs: supplier ? [`${idOf(supplier)}-output`] : [],
    owned_scope: [`${folderOf(index)}/**`],
    budget_id: idOf(index),
  });
}

function relationsFrom(index, count) {
  const [id, supplier] = [idOf(index), supplierOf(index)];
  return [
    index > 0 && relation(id, 'CHILD_OF', idOf(parentOf(index)), { covers: ['works'] }),
    supplier && relation(id, 'DEPENDS_ON', idOf(supplier)),
    childrenOf(index, count).length > 0 && relation(id, 'INTEGRATES', id),
  ].filter(Boolean);
}

function treeOf(count) {
  const indexes = Array.from({ length: count }, (_, index) => index);
  return graphOf(indexes.map(nodeAt), {
    relations: indexes.flatMap((index) => relationsFrom(index, count)),
    budgets: indexes.map((index) => ({
      id: idOf(index),
      units: sizeOf(index, count) * UNITS_PER_NODE,
      ...(index > 0 && { parent: idOf(parentOf(index)) }),
    })),
  });
}

/** Every other node fails once before it succeeds. */
function workOn(index, count) {
  const id = idOf(index);
  const action = childrenOf(index, count).length > 0 ? 'INTEGRATE' : 'EXECUTE';
  const failure = [
    ...completed(`${id}-try`, id, action).slice(0, -1),
    { type: 'ACTION_FAILED', attempt: `${id}-try` },
  ];
  return [
    ...(index % 2 === 0 ? failure : []),
    ...completed(`${id}-make`, id, action),
    ...completed(`${id}-test`, id, 'VALIDATE'),
    { type: 'RESULT_ACCEPTED', node: id },
  ];
}

/** Siblings work side by side, their events interleaved, and the one that reads an output follows them. */
function workBeneath(index, count) {
  const children = childrenOf(index, count);
  const together = children.slice(0, WRITERS).map((child) => workOn(child, count));
  const longest = Math.max(0, ...together.map(({ length }) => length));
  return [
    ...children.slice(0, WRITERS).flatMap((child) => workBeneath(child, count)),
    ...Array.from({ length: longest }, (_, step) => together.flatMap((events) => events[step] ?? [])).flat(),
    ...children.slice(WRITERS).flatMap((child) => [...workBeneath(child, count), ...workOn(child, count)]),
  ];
}

/** A tree of `count` nodes, a log that stops with a tenth of the work to do, and a proposal to widen the root. */
export function workGraph(count) {
  const events = [{ ...BOT, actions: GRAPH_ACTION_VALUES }, ...workBeneath(0, count)];
  const extra = node('extra', { owned_scope: ['src/extra/**'], budget_id: idOf(0) });
  return scratch({
    'graph.json': treeOf(count),
    'log.jsonl': logOf(events.slice(0, count * EVENTS_PER_NODE)),
    'split.json': splitOf([extra], { parent: idOf(0) }),
  });
}
