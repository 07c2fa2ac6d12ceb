import payloadSchema from '../../../generated/schemas/WorkPayload.json' with { type: 'json' };
import receiptSchema from '../../../generated/schemas/WorkReceipt.json' with { type: 'json' };
import * as claims from '../../../generated/spec/work-claims.js';
import * as payload from '../../../generated/spec/work-payload.js';
import * as planning from '../../../generated/spec/work-planning.js';
import * as states from '../../../generated/spec/work-states.js';
import type { Definition, Model } from '../../compile/model.js';
import { classifierOf, listOf, machineOf, schemasOf, tableOf } from './from-generated.js';

const [STATES, PAYLOAD, PLANNING, CLAIMS, RECEIPTS] = [
  'docs/spec/work-states.md',
  'docs/spec/work-payload.md',
  'docs/spec/work-planning.md',
  'docs/spec/work-claims.md',
  'docs/spec/receipts.md',
] as const;

const definitions: readonly Definition[] = [
  ...schemasOf(RECEIPTS, receiptSchema),
  ...schemasOf(PAYLOAD, payloadSchema),
  tableOf(STATES, 'WorkState', states.WORK_STATE_ROWS),
  machineOf(
    STATES,
    'WorkItem',
    states.WORK_ITEM_STATES,
    states.WORK_ITEM_TERMINAL,
    states.WORK_ITEM_TRANSITIONS,
  ),
  tableOf(STATES, 'Gate', states.GATE_ROWS),
  tableOf(STATES, 'Evidence', states.EVIDENCE_ROWS),
  listOf(PAYLOAD, 'EssentialField', payload.ESSENTIAL_FIELD_VALUES),
  tableOf(PAYLOAD, 'ExecutionSurface', payload.EXECUTION_SURFACE_ROWS),
  tableOf(PAYLOAD, 'WorkRisk', payload.WORK_RISK_ROWS),
  tableOf(PAYLOAD, 'DependencyKind', payload.DEPENDENCY_KIND_ROWS),
  tableOf(PAYLOAD, 'DependencyEffect', payload.DEPENDENCY_EFFECT_ROWS),
  tableOf(PLANNING, 'WorkFact', planning.WORK_FACT_ROWS),
  tableOf(PLANNING, 'WorkReason', planning.WORK_REASON_ROWS),
  tableOf(PLANNING, 'WorkClass', planning.WORK_CLASS_ROWS),
  classifierOf(PLANNING, 'WorkClassifier', planning.WORK_CLASSIFIER_RULES),
  tableOf(PLANNING, 'WorkLane', planning.WORK_LANE_ROWS),
  classifierOf(PLANNING, 'WorkRoute', planning.WORK_ROUTE_RULES),
  tableOf(PLANNING, 'SharedSurface', planning.SHARED_SURFACE_ROWS),
  tableOf(PLANNING, 'ProtectedSurface', planning.PROTECTED_SURFACE_ROWS),
  tableOf(CLAIMS, 'LeaseSetting', claims.LEASE_SETTING_ROWS),
  tableOf(CLAIMS, 'RecoveryCondition', claims.RECOVERY_CONDITION_ROWS),
  listOf(CLAIMS, 'CommonBranch', claims.COMMON_BRANCH_VALUES),
  listOf(CLAIMS, 'TrustedAssociation', claims.TRUSTED_ASSOCIATION_VALUES),
];

/** The rules of `docs/spec/`, in the form that a project's own copies compile to. */
export const BUILT_IN: Model = {
  definitions: new Map(definitions.map((definition) => [definition.name, definition])),
  declared: new Map(definitions.map(({ name, kind }) => [name, kind])),
  broken: new Set(),
};
