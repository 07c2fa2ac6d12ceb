import { quote } from '../../../../diagnostics/wording.js';
import { entryOf } from '../map-entry.js';
import { inputsOf } from '../model/contract.js';
import type { Node } from '../model/model.js';
import { childrenAt, predecessorsOf, suppliersAt, usableResultOf } from './predecessors.js';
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
    pin(result, usableResultOf(state, one));
  for (const { id } of inputsOf(node)) {
    const suppliers = suppliersAt(state, node, id);
    if (!suppliers) pin(result, inputNamed(state, id));
    for (const supplier of suppliers ?? []) pin(result, usableResultOf(state, supplier));
  }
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
  const missed = predecessorsOf(state, result.node).find((node) => {
    const usable = usableResultOf(state, node);
    return !usable || !result.pins.has(usable);
  });
  if (missed) invalidate(result, `it was made without ${quote(missed.id)}`);
}
