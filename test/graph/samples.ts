import { randomUUID } from 'node:crypto';
import { scratch } from '../support/scratch.js';

export function node(id, contract = {}, fields = {}) {
  return {
    id,
    version: 1,
    goal: `Deliver ${id}`,
    lifecycle_state: 'ACTIVE',
    contract: {
      inputs: [],
      outputs: [`${id}-output`],
      inherited_constraints: [],
      inherited_invariants: [],
      assumptions: [],
      decision_authority: [],
      owned_scope: ['src/**'],
      resource_requirements: [],
      dependency_conditions: [],
      acceptance_criteria: [{ id: 'works', description: 'It works', mandatory: true }],
      validation_procedures: ['npm test'],
      risk_classification: 'LOW',
      provenance_requirements: [],
      budget_id: 'all',
      ...contract,
    },
    ...fields,
  };
}

export function relation(from, type, to, fields = {}) {
  return { id: `${from} ${type} ${to}`, version: 1, type, from, to, provenance: 'planner', ...fields };
}

/** The planner has authority over the first node. */
export function graphOf(nodes = [node('shop')], fields = {}) {
  return {
    format: 1,
    graph_version: 1,
    authorities: [{ actor: 'planner', node: nodes[0].id }],
    budgets: [{ id: 'all', units: 100 }],
    nodes,
    relations: [],
    ...fields,
  };
}

export const API = node('api', { owned_scope: ['src/api/**'] });
export const PAGE = node('page', { owned_scope: ['src/page/**'] });

export function splitOf(nodes = [API, PAGE], fields = {}) {
  const { parent = 'shop' } = fields;
  return {
    format: 1,
    parent,
    expected_graph_version: 1,
    proposed_by: 'planner',
    children: nodes.map((one) => ({ mandatory: true, node: { ...one, lifecycle_state: 'PROPOSED' } })),
    criterion_coverage: nodes.map(({ id }) => ({
      criterion_id: 'works',
      child_id: id,
      mandatory_cover: true,
    })),
    integration: { action: 'INTEGRATE', owner: parent },
    ...fields,
  };
}

export const BOT = { type: 'EXECUTOR_REGISTERED', executor: 'bot', actions: ['EXECUTE'], concurrency: 4 };

export function reserved(attempt, id, action = 'EXECUTE') {
  return { type: 'ACTION_RESERVED', attempt, action, node: id, executor: 'bot' };
}

/** A whole attempt, from its reservation to its completion. */
export function completed(attempt, id, action = 'EXECUTE') {
  return [
    reserved(attempt, id, action),
    { type: 'ACTION_DISPATCHED', attempt },
    { type: 'DISPATCH_ACKNOWLEDGED', attempt },
    { type: 'ACTION_COMPLETED', attempt, ...(action === 'VALIDATE' && { passed: true }) },
  ];
}

export function numbered(events) {
  return events.map((event, index) => ({ seq: index + 1, ...event }));
}

export function logOf(events) {
  return numbered(events)
    .map((event) => `${JSON.stringify(event)}\n`)
    .join('');
}

/** What a call has written before it renames that over `file`. */
export function draftOf(file) {
  return `.normark-${file}-${randomUUID()}.tmp`;
}

export function shop(files = {}) {
  return scratch({ 'graph.json': graphOf(), 'split.json': splitOf(), 'log.jsonl': logOf([BOT]), ...files });
}
