import {
  GRAPH_IMPORT_BUDGET,
  GRAPH_RISK_FLOOR_ROWS,
  isGraphRiskFloor,
} from '../../../../../generated/spec/graph-import.js';
import { GRAPH_RISK_VALUES, type GraphRisk } from '../../../../../generated/spec/graph-nodes.js';
import type { GraphContract, GraphNode } from '../../../../../generated/spec/graph-nodes.schemas.js';
import type { Backlog } from '../../../work/core/backlog/backlog.js';
import { type Item, isHeard, soundPayload } from '../../../work/core/backlog/item.js';
import { textOf } from '../../../work/core/export/fields.js';
import { gateName } from '../../../work/core/names.js';
import { type Payload, textsOf } from '../../../work/core/payload/payload.js';
import { isHighRisk, riskReasons } from '../../../work/core/plan/risk-reasons.js';

const HIGHEST_RISK = GRAPH_RISK_VALUES.at(-1) as GraphRisk;

/** The payload from which a contract may be written. */
export function usablePayload(item: Item): Payload | undefined {
  return isHeard(item) ? soundPayload(item) : undefined;
}

export function nodeOf(item: Item, conditions: readonly string[], backlog: Backlog): GraphNode {
  const payload = usablePayload(item);
  const listed = (field: string): string[] => distinct(textsOf(payload?.fields[field]));
  const contract: GraphContract = {
    inputs: [],
    outputs: payload ? [`result of ${item.id}`] : [],
    inherited_constraints: [],
    inherited_invariants: listed('forbidden_zones').map((zone) => ({
      id: `keep out of ${zone}`,
      forbidden_scope: [zone],
    })),
    assumptions: [],
    decision_authority: [],
    owned_scope: listed('allowed_files_or_domains'),
    resource_requirements: [],
    dependency_conditions: distinct(conditions),
    acceptance_criteria: listed('acceptance_criteria').map((description, index) => ({
      id: `AC-${index + 1}`,
      description,
      mandatory: true,
    })),
    validation_procedures: listed('validation_commands'),
    risk_classification: payload ? riskOf(item, payload, backlog) : HIGHEST_RISK,
    provenance_requirements: listed('closeout_receipt_requirements'),
    budget_id: GRAPH_IMPORT_BUDGET.id,
    ...(payload && holdsOf(item, payload, backlog)),
  };
  const goal = textOf(payload?.fields.objective) || item.issue.title;
  return { id: item.id, version: 1, goal, lifecycle_state: 'PROPOSED', contract };
}

function distinct(texts: readonly string[]): string[] {
  return [...new Set(texts.map((text) => text.trim()).filter(Boolean))];
}

function riskOf(item: Item, { fields: { risk_class: risk } }: Payload, { rules }: Backlog): GraphRisk {
  return isGraphRiskFloor(risk) && !isHighRisk(item, rules)
    ? GRAPH_RISK_FLOOR_ROWS[risk].floor
    : HIGHEST_RISK;
}

/** What would keep the issue in the owner's lane. */
function holdsOf(
  item: Item,
  { fields, dependencies }: Payload,
  { rules, source }: Backlog,
): Pick<GraphContract, 'decisions' | 'permissions'> {
  const questions = distinct([
    ...textsOf(fields.approval_gates).map(gateName),
    ...dependencies.flatMap(({ effect, target }) =>
      effect === 'ask' ? `question in ${source.naming.idOf(target, item.issue)}` : [],
    ),
    ...riskReasons(item, rules).flatMap(({ question }) => (question ? 'go-ahead' : [])),
  ]);
  const surface = textOf(fields.execution_surface);
  return {
    ...(questions.length > 0 && { decisions: questions.map((id) => ({ id, kind: 'owner-decision' })) }),
    ...(rules.isRunnable.get(surface) === false && { permissions: [surface] }),
  };
}
