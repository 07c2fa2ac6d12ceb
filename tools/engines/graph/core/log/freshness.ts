import { quote } from '../../../../diagnostics/wording.js';
import { entryOf } from '../map-entry.js';
import { inputsOf } from '../model/contract.js';
import { isWithin } from '../model/family.js';
import type { Node } from '../model/model.js';
import {
  acceptancePrerequisitesOf,
  childrenAt,
  predecessorsOf,
  suppliersAt,
  usableResultOf,
} from './predecessors.js';
import type { Input, NodeResult, Source, State } from './state.js';

export function inputNamed(state: State, name: string): Input {
  return entryOf(state.inputs, name, () => ({ name, version: undefined, consumers: [] }));
}

export function blankResult(node: Node, version: number, author?: string): NodeResult {
  return {
    name: node.id,
    version,
    node,
    author,
    staleBecause: undefined,
    contributors: new Set(author === undefined ? [] : [author]),
    pins: new Set(),
    consumers: [],
    isValidated: false,
    isReviewed: false,
    isAccepted: false,
    isPublished: false,
  };
}

/** Pins are taken when work starts, so an input that changes meanwhile makes the result stale on arrival. */
export function pinSources(state: State, result: NodeResult): void {
  const { node } = result;
  for (const one of [...predecessorsOf(state, node), ...childrenAt(state, node)])
    pinResultOf(state, result, one);
  for (const { id } of inputsOf(node)) {
    const suppliers = suppliersAt(state, node, id);
    if (!suppliers) pin(result, inputNamed(state, id));
    for (const supplier of suppliers ?? []) pinResultOf(state, result, supplier);
  }
}

export function markAccepted(state: State, result: NodeResult): void {
  result.isAccepted = true;
  for (const one of acceptancePrerequisitesOf(state, result.node)) pin(result, usableResultOf(state, one));
}

function pinResultOf(state: State, result: NodeResult, node: Node): void {
  const source = usableResultOf(state, node);
  pin(result, source);
  if (source && isWithin(state.model, node, result.node))
    for (const executor of source.contributors) result.contributors.add(executor);
}

function pin(result: NodeResult, source: Source | undefined): void {
  if (!source || result.pins.has(source)) return;
  source.consumers.push(result);
  result.pins.add(source);
}

/** Makes the source stale, and everything that was made from it. */
export function invalidate(source: Source, reason: string): void {
  if (source.staleBecause !== undefined) return;
  source.staleBecause = reason;
  const spreading = [source];
  for (const { name, consumers } of spreading)
    for (const consumer of consumers) {
      if (consumer.staleBecause !== undefined) continue;
      consumer.staleBecause = `what it took from ${quote(name)} is out of date`;
      spreading.push(consumer);
    }
}

/** A result is stale if its node now has a predecessor that it was not made from. */
export function recheckPins(state: State, result: NodeResult | undefined): void {
  if (!result || result.staleBecause !== undefined) return;
  const late = result.isAccepted ? acceptancePrerequisitesOf(state, result.node) : [];
  const missed = [...predecessorsOf(state, result.node), ...late].find((node) => {
    const usable = usableResultOf(state, node);
    return !usable || !result.pins.has(usable);
  });
  if (missed) invalidate(result, `it was made without ${quote(missed.id)}`);
}
