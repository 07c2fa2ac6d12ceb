import { type Example, type Examples, lines } from '../../diagnostics/examples/example.js';

const CONTRACT = {
  inputs: '[]',
  outputs: '[site]',
  inherited_constraints: '[]',
  inherited_invariants: '[]',
  assumptions: '[]',
  decision_authority: '[]',
  owned_scope: '[site]',
  resource_requirements: '[]',
  dependency_conditions: '[]',
  acceptance_criteria: '[{ id: loads, description: It loads, mandatory: true }]',
  validation_procedures: '[npm test]',
  risk_classification: 'LOW',
  provenance_requirements: '[]',
  budget_id: 'all',
};

type Fields = Readonly<Record<string, string>>;

function mapping(fields: Fields, indent: number): string[] {
  return Object.entries(fields).map(([key, value]) => `${' '.repeat(indent)}${key}: ${value}`.trimEnd());
}

/** How an example departs from a sound split of `site` into one child. Each value is YAML. */
interface Departures {
  readonly graph?: Fields;
  readonly state?: string;
  readonly parent?: Fields;
  readonly proposal?: Fields;
  readonly node?: Fields;
  readonly child?: Fields;
}

function graphFile({ graph, state = 'ACTIVE', parent }: Departures): string {
  const top = {
    format: '1',
    graph_version: '1',
    authorities: '[{ actor: planner, node: site }]',
    budgets: '[{ id: all, units: 10 }]',
    relations: '[]',
    ...graph,
  };
  return lines(
    ...mapping({ ...top, nodes: '' }, 0),
    '  - id: site',
    ...mapping({ version: '1', goal: 'Build the site', lifecycle_state: state, contract: '' }, 4),
    ...mapping({ ...CONTRACT, ...parent }, 6),
  );
}

function proposalFile({ proposal, node, child }: Departures): string {
  const top = {
    format: '1',
    parent: 'site',
    expected_graph_version: '1',
    proposed_by: 'planner',
    criterion_coverage: '[{ criterion_id: loads, child_id: page, mandatory_cover: true }]',
    integration: '{ action: INTEGRATE, owner: site }',
    ...proposal,
  };
  return lines(
    ...mapping({ ...top, children: '' }, 0),
    '  - mandatory: true',
    '    node:',
    ...mapping(
      {
        id: 'page',
        version: '1',
        goal: 'Write the page',
        lifecycle_state: 'PROPOSED',
        ...node,
        contract: '',
      },
      6,
    ),
    ...mapping({ ...CONTRACT, outputs: '[page]', ...child }, 8),
  );
}

function split(remedy: string, departures: Departures): Example {
  return {
    remedy,
    files: { 'graph.yaml': graphFile(departures), 'split.yaml': proposalFile(departures) },
    commands: ['normark graph admit graph.yaml split.yaml'],
  };
}

const PROTECTED = { inherited_invariants: '[{ id: keep-logo, forbidden_scope: [site/logo.svg] }]' };

export const GRAPH_EXAMPLES = {
  'relation-invalid': split(
    'Follow the rule that the message names. A proposal never states its own hierarchy.',
    {
      proposal: {
        relations: '[{ id: r1, version: 1, type: CHILD_OF, from: page, to: site, provenance: planner }]',
      },
    },
  ),
  'contract-incomplete': split('Fill in what is missing, or leave the node PROPOSED until it is known.', {
    child: { validation_procedures: '[]' },
  }),
  'authority-missing': split(
    'List the actor under `authorities`, and give a child only decisions that its parent holds.',
    { proposal: { proposed_by: 'visitor' } },
  ),
  'graph-version-stale': split('Propose again from the current graph, or pass `--revalidate`.', {
    graph: { graph_version: '2' },
  }),
  'node-inactive': split(
    'Run `normark graph activate` on the node, parents first. To redo one that has ended, supersede it.',
    {
      state: 'PROPOSED',
    },
  ),
  'fan-out-exceeded': split('Merge children, or gather related ones in a cohesive intermediate node.', {
    graph: { policy: '{ maximum_children: 0 }' },
  }),
  'fan-out-high': split('Merge children if they belong together, or raise `preferred_children`.', {
    graph: { policy: '{ preferred_children: 0 }' },
  }),
  'guard-reached': split('Plan the parent another way, or raise the limit under `policy`.', {
    graph: { policy: '{ maximum_nodes: 1 }' },
  }),
  'budget-exceeded': split(
    "Take new budgets from the parent's, and keep their sum within what it has left.",
    {
      proposal: { budgets: '[{ id: pages, parent: all, units: 11 }]' },
    },
  ),
  'invariant-violated': split("Narrow the child's scope until it misses the protected paths.", {
    parent: PROTECTED,
    child: PROTECTED,
  }),
  'cohesion-failed': split(
    'Give the node a `cohesion` with five true answers, or group the work differently.',
    { node: { intermediate: 'true' } },
  ),
  'criterion-uncovered': split('Give each mandatory criterion a mandatory cover by a mandatory child.', {
    proposal: { criterion_coverage: '[]' },
  }),
  'dependency-undeclared': {
    remedy: 'Add a blocking DEPENDS_ON relation from the consumer to the producer.',
    files: { 'graph.yaml': withSecondNode({ inputs: '[site]' }, '[]') },
    commands: ['normark graph check graph.yaml'],
  },
  'interface-mismatch': {
    remedy: 'Make the input and the output agree, or declare an INTERFACE conflict between the two nodes.',
    files: {
      'graph.yaml': withSecondNode(
        { inputs: '[{ id: site, interface: html }]' },
        '[{ id: r1, version: 1, type: DEPENDS_ON, from: search, to: site, provenance: planner }]',
      ),
    },
    commands: ['normark graph check graph.yaml'],
  },
  'integration-invalid': {
    remedy: 'Name one owner: the parent itself, or one of its mandatory children.',
    files: {
      'graph.yaml': withSecondNode(
        {},
        '[{ id: r1, version: 1, type: INTEGRATES, from: search, to: site, provenance: planner }]',
      ),
    },
    commands: ['normark graph check graph.yaml'],
  },
  'validation-delegated': split('Remove `validation_owner`. The parent always validates the whole.', {
    proposal: { validation_owner: 'page' },
  }),
  'review-required': split(
    "Have someone else review the split, and add their `review` with the proposal's hash.",
    { parent: { risk_classification: 'HIGH' } },
  ),
  'review-advisory': split(
    'Read the objection, or renew the review. At this risk it does not block the split.',
    {
      proposal: { review: '{ reviewer: editor, proposal_hash: of-an-earlier-draft, outcome: APPROVED }' },
    },
  ),
  'split-advice': split('Weigh the advice. It never blocks a split, unless you pass `--strict`.', {
    proposal: {
      benefits: '[{ factor: reuse, rating: low }]',
      costs: '[{ factor: coordination, rating: high }]',
    },
  }),
  'event-refused': {
    remedy: 'Correct the event, or put an EVENT_WITHDRAWN with the same `seq` in its place.',
    files: {
      'graph.yaml': graphFile({}),
      'log.jsonl': lines('{"seq":1,"type":"RESULT_ACCEPTED","node":"site"}'),
    },
    commands: ['normark graph replay graph.yaml --events log.jsonl'],
  },
  'event-tolerated': {
    remedy:
      'Leave the event as it is, and add new ones with `normark graph record`, which refuses such an event.',
    files: {
      'graph.yaml': graphFile({ graph: { budgets: '[{ id: all, units: 0 }]' } }),
      'log.jsonl': attemptLog(0),
    },
    commands: ['normark graph replay graph.yaml --events log.jsonl'],
  },
  'budget-overspent': {
    remedy: 'Reserve as many units as an attempt may spend, so that other attempts cannot take them.',
    files: {
      'graph.yaml': graphFile({}),
      'log.jsonl': attemptLog(1) + lines('{"seq":4,"type":"ACTION_FAILED","attempt":"a1","units":3}'),
    },
    commands: ['normark graph replay graph.yaml --events log.jsonl'],
  },
  'log-invalidated': {
    remedy:
      'Give each reservation in the log the `graph_version` that it was made at. `graph record` does so.',
    files: { 'graph.yaml': graphFile({}), 'split.yaml': proposalFile({}), 'log.jsonl': attemptLog(1) },
    commands: ['normark graph admit graph.yaml split.yaml --events log.jsonl'],
  },
  'pin-mismatch': {
    remedy: 'Supersede one of the two nodes with one that pins the same version as the other, or none.',
    files: {
      'graph.yaml': withSecondNode(
        { inputs: '[{ id: design, version: 2 }]' },
        '[{ id: r1, version: 1, type: DEPENDS_ON, from: search, to: site, provenance: planner }]',
        { inputs: '[{ id: design, version: 1 }]' },
      ),
    },
    commands: ['normark graph check graph.yaml'],
  },
  'import-inexact': {
    remedy: 'Mend the issue or the export and import again, or complete the node by hand.',
    files: {
      'issues.json': lines('[{ "number": 1, "state": "OPEN", "title": "Build the site", "body": "" }]'),
    },
    commands: ['normark graph import --issues issues.json'],
  },
} satisfies Examples;

function attemptLog(units: number): string {
  return lines(
    '{"seq":1,"type":"EXECUTOR_REGISTERED","executor":"bot","actions":["EXECUTE"],"concurrency":1}',
    `{"seq":2,"type":"ACTION_RESERVED","attempt":"a1","action":"EXECUTE","node":"site","executor":"bot","units":${units}}`,
    '{"seq":3,"type":"ACTION_DISPATCHED","attempt":"a1"}',
  );
}

function withSecondNode(contract: Fields, relations: string, parent?: Fields): string {
  return (
    graphFile({ graph: { relations }, parent }) +
    lines(
      '  - id: search',
      ...mapping({ version: '1', goal: 'Index the site', lifecycle_state: 'ACTIVE', contract: '' }, 4),
      ...mapping({ ...CONTRACT, outputs: '[index]', owned_scope: '[search]', ...contract }, 6),
    )
  );
}
