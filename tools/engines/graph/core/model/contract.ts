import {
  GRAPH_DECISION_KIND_ROWS,
  GRAPH_RISK_ROWS,
  isGraphDecisionKind,
} from '../../../../../generated/spec/graph-nodes.js';
import type { GraphInput, GraphOutput } from '../../../../../generated/spec/graph-nodes.schemas.js';
import { readScope, type Scope } from '../../../scope/scope.js';
import type { Node } from './model.js';

export function inputsOf({ contract }: Node): GraphInput[] {
  return contract.inputs.map((input) => (typeof input === 'string' ? { id: input } : input));
}

export function outputsOf({ contract }: Node): GraphOutput[] {
  return contract.outputs.map((output) => (typeof output === 'string' ? { id: output } : output));
}

const NO_RESOURCES: ReadonlyMap<string, number> = new Map();

/** Units by resource. A resource that is listed twice is needed twice. */
export function resourcesOf({ contract }: Node): ReadonlyMap<string, number> {
  if (contract.resource_requirements.length === 0) return NO_RESOURCES;
  const needs = new Map<string, number>();
  for (const entry of contract.resource_requirements) {
    const { resource, units } = typeof entry === 'string' ? { resource: entry, units: 1 } : entry;
    needs.set(resource, (needs.get(resource) ?? 0) + units);
  }
  return needs;
}

export function riskOf({ contract }: Node): Record<'splitReview' | 'resultReview' | 'approval', boolean> {
  return GRAPH_RISK_ROWS[contract.risk_classification];
}

/** Whether a node may take this kind of decision without having it delegated. */
export function isImplied(kind: string): boolean {
  return isGraphDecisionKind(kind) && !GRAPH_DECISION_KIND_ROWS[kind].explicit;
}

const readings = new WeakMap<readonly string[], ReturnType<typeof readScope>>();

export function readEntries(allowed: readonly string[]): ReturnType<typeof readScope> {
  const reading = readings.get(allowed) ?? readScope({ allowed });
  readings.set(allowed, reading);
  return reading;
}

export function scopeOf({ contract }: Node): Scope {
  return readEntries(contract.owned_scope).scope;
}
