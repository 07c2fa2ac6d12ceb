import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parse, stringify } from 'yaml';
import { graph as api } from '../../tools/index.js';
import { graphOf, node, shop, splitOf } from './samples.js';

const INHERITED = {
  inputs: [{ id: 'design', version: 2 }],
  inherited_constraints: ['no-downtime'],
  inherited_invariants: [{ id: 'keep-auth', forbidden_scope: ['src/auth'] }],
  assumptions: ['Queries are short'],
  provenance_requirements: ['commit'],
  risk_classification: 'MEDIUM',
  isolation: ['worktree'],
};
const OWN = {
  decision_authority: ['internal-implementation', 'security-exception'],
  publishes: true,
  publication_owner: 'planner',
};
const graph = graphOf([node('shop', { ...INHERITED, ...OWN })], { graph_version: 3 });
const request = { graph, node: 'shop', children: ['api'], by: 'planner' };

const JUDGEMENTS = [
  ({ children }) => Object.assign(children[0].node, { goal: 'Deliver api' }),
  ({ children }) => children[0].node.contract.outputs.push('api-output'),
  ({ children }) => children[0].node.contract.owned_scope.push('src/api/**'),
  ({ children }) =>
    Object.assign(children[0].node.contract.acceptance_criteria[0], { id: 'works', description: 'It works' }),
  ({ criterion_coverage: covers }) => Object.assign(covers[0], { child_id: 'api' }),
];

test('a child inherits all but explicit authority and publication, and each judgement is needed', async () => {
  for (const skipped of [...JUDGEMENTS, undefined]) {
    const { proposal } = await api.propose(request);
    for (const judge of JUDGEMENTS) if (judge !== skipped) judge(proposal);
    assert.is((await api.admit({ graph, proposal, strict: true })).admitted, !skipped, String(skipped));
    const child = node('api', {
      ...INHERITED,
      owned_scope: ['src/api/**'],
      decision_authority: ['internal-implementation'],
    });
    if (!skipped) assert.equal(proposal, splitOf([child], { expected_graph_version: 3, relations: [] }));
  }
});

test('a widening asks for no cover that an earlier child gives', async () => {
  const split = (await api.admit({ graph: graphOf(), proposal: splitOf() })).graph;
  assert.equal(
    (await api.propose({ ...request, graph: split, children: ['more'] })).proposal.criterion_coverage,
    [],
  );
});

test('a request that no judgement could mend is refused', async () => {
  for (const [change, code] of [
    [{ node: 'shpo' }, 'reference-unknown'],
    [{ by: 'visitor' }, 'authority-missing'],
    [{ children: ['shop'] }, 'key-duplicate'],
    [{ children: ['a', 'a'] }, 'key-duplicate'],
    [{ children: ['a', ''] }, 'field-invalid'],
    [{ children: [...'abcdefg'] }, 'fan-out-exceeded'],
    [{ graph: graphOf([node('shop', {}, { lifecycle_state: 'PROPOSED' })]) }, 'node-inactive'],
  ]) {
    const { proposal, diagnostics } = await api.propose({ ...request, ...change });
    assert.equal([proposal, diagnostics.map((one) => one.code)], [null, [code]]);
  }
});

test("the text is the proposal alone, in the graph's own format", async () => {
  const folder = shop({ 'graph.json': graph, 'graph.yaml': stringify(graph) });
  const textFor = (name) => folder.text(`graph propose ${name} shop --children api --by planner`).stdout;
  const { proposal } = await api.propose(request);
  assert.equal([JSON.parse(textFor('graph.json')), parse(textFor('graph.yaml'))], [proposal, proposal]);
});

test.run();
