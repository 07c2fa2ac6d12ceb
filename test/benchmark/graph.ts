import { GRAPH_ACTION_VALUES } from '../../generated/spec/graph-scheduling.js';
import { BOT, completed, graphOf, logOf, node, relation, reserved, splitOf } from '../graph/samples.js';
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

function nodeAt(index, glob) {
  const supplier = supplierOf(index);
  return node(idOf(index), {
    inputs: supplier ? [`${idOf(supplier)}-output`] : [],
    owned_scope: [`${folderOf(index)}/${glob}`],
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

function treeOf(count, glob) {
  const indexes = Array.from({ length: count }, (_, index) => index);
  return graphOf(
    indexes.map((index) => nodeAt(index, glob)),
    {
      relations: indexes.flatMap((index) => relationsFrom(index, count)),
      budgets: indexes.map((index) => ({
        id: idOf(index),
        units: sizeOf(index, count) * UNITS_PER_NODE,
        ...(index > 0 && { parent: idOf(parentOf(index)) }),
      })),
    },
  );
}

/** Every other node fails once before it succeeds. */
function workOn(index, action) {
  const id = idOf(index);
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
  const work = (child) => workOn(child, childrenOf(child, count).length > 0 ? 'INTEGRATE' : 'EXECUTE');
  const together = children.slice(0, WRITERS).map(work);
  const longest = Math.max(0, ...together.map(({ length }) => length));
  return [
    ...children.slice(0, WRITERS).flatMap((child) => workBeneath(child, count)),
    ...Array.from({ length: longest }, (_, step) => together.flatMap((events) => events[step] ?? [])).flat(),
    ...children.slice(WRITERS).flatMap((child) => [...workBeneath(child, count), ...work(child)]),
  ];
}

/** A tree of `count` nodes, a log that stops with a tenth of the work to do, and a proposal to widen the root. */
export function workGraph(count, glob = '**') {
  const events = [{ ...BOT, actions: GRAPH_ACTION_VALUES }, ...workBeneath(0, count)];
  const extra = node('extra', { owned_scope: [`src/extra/${glob}`], budget_id: idOf(0) });
  return filesOf(treeOf(count, glob), events.slice(0, count * EVENTS_PER_NODE), extra);
}

/** One parent with `count` children that all write at once. Half of them are at work, and the rest can start. */
function writers(count) {
  const ids = Array.from({ length: count - 1 }, (_, index) => idOf(index + 1));
  const limits = {
    maximum_active_children_per_node: count,
    preferred_children: count,
    maximum_children: count,
  };
  const graph = graphOf([node(idOf(0)), ...ids.map((id) => node(id, { owned_scope: [`src/${id}-*.ts`] }))], {
    policy: limits,
    budgets: [{ id: 'all', units: count * UNITS_PER_NODE }],
    relations: [
      relation(idOf(0), 'INTEGRATES', idOf(0)),
      ...ids.map((id) => relation(id, 'CHILD_OF', idOf(0))),
    ],
  });
  const events = [{ ...BOT, concurrency: count }, ...ids.slice(count / 2).map((id) => reserved(id, id))];
  return filesOf(graph, events, node('extra', { owned_scope: ['src/extra.md'] }));
}

/** Each node is the only child of the one before, and takes its budget from that one's. */
function chain(count) {
  const ids = Array.from({ length: count }, (_, index) => idOf(index));
  const graph = graphOf(
    ids.map((id) => node(id, { budget_id: id })),
    {
      budgets: ids.map((id, index) => ({
        id,
        units: (count - index) * UNITS_PER_NODE,
        parent: ids[index - 1],
      })),
      relations: ids
        .slice(1)
        .flatMap((id, index) => [
          relation(id, 'CHILD_OF', ids[index]),
          relation(ids[index], 'INTEGRATES', ids[index]),
        ]),
    },
  );
  const work = ids.flatMap((_, step) => workOn(count - 1 - step, step === 0 ? 'EXECUTE' : 'INTEGRATE'));
  const events = [{ ...BOT, actions: GRAPH_ACTION_VALUES }, ...work].slice(0, count * EVENTS_PER_NODE);
  return filesOf(graph, events, node('extra', { budget_id: idOf(0) }));
}

function filesOf(graph, events, extra) {
  return scratch({
    'graph.json': graph,
    'log.jsonl': logOf(events),
    'split.json': splitOf([extra], { parent: idOf(0) }),
  });
}

/** Shapes that defeat the short cuts which a tree of folders allows. */
export const HARD_GRAPHS = {
  'under a glob': (count) => workGraph(count, '**/*.ts'),
  'one chain': chain,
  'one folder': writers,
};
