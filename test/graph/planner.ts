// Random proposals that are sound by construction, so that a rejection is a fault of the engine.
import { hashOf } from '../../tools/engines/graph/core/admit/additions.js';
import { node, relation, splitOf } from './samples.js';

const SCOPES = [
  'src/a/**',
  'src/b/**',
  'src/c',
  'src/*/x.ts',
  'src/**/*.md',
  'src/{a,b}/in/**',
  'src/c/x.ts',
];
const COHESIVE = Object.fromEntries(
  [
    'recognisable_responsibility',
    'shared_context',
    'useful_boundary',
    'evaluable_alone',
    'reduces_complexity',
  ].map((question) => [question, true]),
);
const DEEPEST = 3;

export function intermediate(id, contract) {
  const whole = { ...contract, owned_scope: ['src/**'], inputs: ['design', ...(contract.inputs ?? [])] };
  return node(id, whole, { intermediate: true, cohesion: COHESIVE });
}

/** `design` is the version that the external input is at. */
function childOf(dice, id, needs, design, mayPin = true) {
  const sometimes = (odds, value) => (dice.chance(odds) ? [value] : []);
  const contract = {
    budget_id: id,
    inputs: needs.map((one) => `${one}-output`),
    risk_classification: dice.pick(['LOW', 'LOW', 'MEDIUM', 'HIGH', 'CRITICAL']),
    resource_requirements: sometimes(0.3, 'rig'),
    dependency_conditions: sometimes(0.15, `after-${id}`),
    decisions: sometimes(0.15, { id: 'look', kind: 'product-behaviour' }),
    permissions: sometimes(0.2, 'deploy'),
    ...(dice.chance(0.2) && { publishes: true, publication_owner: dice.pick(['planner', 'cat']) }),
  };
  if (id.split('.').length < DEEPEST && dice.chance(0.3)) return intermediate(id, contract);
  const pinned = (name, version) => (mayPin && dice.chance(0.5) ? { id: name, version } : name);
  const inputs = [
    ...contract.inputs.map((name) => pinned(name, 1)),
    ...sometimes(0.3, 'design').map((name) => pinned(name, design || 1)),
  ];
  return node(id, { ...contract, inputs, owned_scope: [dice.pick(SCOPES)] });
}

function reviewed(proposal) {
  return {
    ...proposal,
    review: { reviewer: 'editor', proposal_hash: hashOf(proposal), outcome: 'APPROVED' },
  };
}

/** `free` is what the parent's budget still has. */
export function proposeSplit(dice, graph, parent, free, design) {
  const ids = Array.from({ length: dice.pick([2, 3, 4, 5]) }, (_, index) => `${parent}.${index}`);
  const group = dice.chance(0.3) ? ids.slice(0, 2) : [];
  const needs = ids.map((id, index) =>
    ids.slice(0, index).filter(() => !group.includes(id) && dice.chance(0.3)),
  );
  const children = ids.map((id, index) => childOf(dice, id, needs[index], design, !group.includes(id)));
  const proposal = splitOf(children, {
    parent,
    expected_graph_version: graph.graph_version,
    budgets: ids.map((id) => ({ id, parent, units: Math.floor(free / (ids.length + 1)) })),
    relations: [
      ...ids.flatMap((id, index) => needs[index].map((other) => relation(id, 'DEPENDS_ON', other))),
      ...ids
        .slice(2)
        .filter(() => dice.chance(0.6))
        .map((id) =>
          relation(id, 'DEPENDS_ON', ids[ids.indexOf(id) - 1], {
            id: `${id} late`,
            required_for: 'ACCEPTANCE',
          }),
        ),
    ],
    conflicts: dice.chance(0.4)
      ? [{ id: parent, type: 'DECISION', nodes: ids.slice(-2), blocking: dice.chance(0.5) }]
      : [],
    alternative_groups:
      group.length > 0
        ? [{ id: parent, nodes: group, select: dice.pick(['BEFORE_WORK', 'AFTER_ACCEPTANCE']) }]
        : [],
  });
  // Alternatives to one another must be able to stand in for one another.
  if (group.length > 0) children[1].contract.outputs.push(`${ids[0]}-output`);
  if (group.length > 0) children[0].contract.outputs.push(`${ids[1]}-output`);
  if (ids.length > 2) proposal.children.at(-1).mandatory = dice.chance(0.7);
  return reviewed(proposal);
}

/** It pins what is current, and may itself be at a new version, which outdates those that pin the old one. */
export function proposeSuccessor(dice, model, id, design) {
  const old = model.nodes.get(id);
  const versionOf = (name) =>
    name === 'design'
      ? design || 1
      : model.producers.get(name).findLast((one) => !one.isRetired).record.version;
  const inputs = old.contract.inputs.map((input) =>
    input.id ? { id: input.id, version: versionOf(input.id) } : input,
  );
  const risk = dice.pick([old.contract.risk_classification, 'LOW', 'HIGH']);
  const successor = node(
    `${id}+`,
    { ...old.contract, inputs, risk_classification: risk },
    { version: old.record.version + Number(dice.chance(0.5)) },
  );
  const dependencies = model.graph.relations.filter(({ type, from }) => type === 'DEPENDS_ON' && from === id);
  return reviewed(
    splitOf([successor], {
      parent: old.parent.id,
      expected_graph_version: model.graph.graph_version,
      relations: [
        relation(successor.id, 'SUPERSEDES', id, { invalidates: dice.chance(0.7) }),
        ...dependencies.map(({ added_in: _since, ...one }) => ({
          ...one,
          id: `${one.id}+`,
          from: successor.id,
        })),
      ],
    }),
  );
}

/** One more child for a parent that is already at work. */
export function proposeWidening(dice, graph, parent, design) {
  const child = childOf(dice, `${parent}.v${graph.graph_version}`, [], design);
  const budgets = [
    { id: child.id, parent, units: Math.floor(graph.budgets.find(({ id }) => id === parent).units / 50) },
  ];
  const proposal = splitOf([child], { parent, budgets, expected_graph_version: graph.graph_version });
  proposal.children[0].mandatory = dice.chance(0.5);
  return reviewed(proposal);
}
