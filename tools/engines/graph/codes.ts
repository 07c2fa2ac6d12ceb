import type { CatalogueEntry } from '../../diagnostics/codes/entry.js';

export const GRAPH_CODES = {
  'relation-invalid': { level: 'error', meaning: 'A relation, conflict or group breaks a rule of its type.' },
  'contract-incomplete': {
    level: 'error',
    meaning: 'An active or proposed contract lacks something that it owes.',
  },
  'authority-missing': {
    level: 'error',
    meaning: 'An actor or a node claims authority that it was not given.',
  },
  'graph-version-stale': { level: 'error', meaning: 'A proposal was made for another version of the graph.' },
  'node-inactive': { level: 'error', meaning: 'The node to be split or activated is not open for work.' },
  'fan-out-exceeded': {
    level: 'error',
    meaning: 'A split leaves a node with more children than policy allows.',
  },
  'fan-out-high': {
    level: 'warning',
    meaning: 'A split leaves a node with more children than policy prefers.',
  },
  'guard-reached': { level: 'error', meaning: 'A split makes the graph too deep or too large.' },
  'budget-exceeded': { level: 'error', meaning: 'A budget takes units that its parent does not have.' },
  'invariant-violated': { level: 'error', meaning: 'A child owns paths that an invariant protects.' },
  'cohesion-failed': { level: 'error', meaning: 'A new intermediate node does not pass the cohesion test.' },
  'criterion-uncovered': { level: 'error', meaning: 'No mandatory child covers a mandatory criterion.' },
  'dependency-undeclared': {
    level: 'error',
    meaning: 'A node reads the output of one that it does not depend on.',
  },
  'interface-mismatch': {
    level: 'error',
    meaning: 'Two nodes disagree about an artefact, with no conflict declared.',
  },
  'integration-invalid': {
    level: 'error',
    meaning: 'An integration has two owners, or one that cannot own it.',
  },
  'validation-delegated': {
    level: 'error',
    meaning: "A split hands the parent's own validation to another node.",
  },
  'review-required': {
    level: 'error',
    meaning: 'A split lacks the independent review that its risk requires.',
  },
  'review-advisory': {
    level: 'warning',
    meaning: 'An optional review objects to a split, or does not count.',
  },
  'split-advice': { level: 'warning', meaning: 'A split is allowed, but may not be worth making as it is.' },
  'event-refused': {
    level: 'error',
    meaning: 'An event is out of order, or breaks a rule of the work graph.',
  },
  'event-tolerated': {
    level: 'warning',
    meaning: 'A stored event counts, but would be refused if it were new.',
  },
  'budget-overspent': { level: 'warning', meaning: 'An attempt spent more units than it committed.' },
  'log-invalidated': { level: 'error', meaning: 'A change to the graph would make its event log invalid.' },
  'pin-mismatch': {
    level: 'warning',
    meaning: 'Nodes that are needed together pin two versions of one input.',
  },
  'import-inexact': { level: 'warning', meaning: 'An imported node says less than its issue does.' },
} as const satisfies Record<string, CatalogueEntry>;
