import { compareText } from '../../../../diagnostics/order.js';
import { entryOf } from '../map-entry.js';
import { isWithin, latestOf } from './family.js';
import type { GraphModel, Node } from './model.js';

/** Derived from contracts and relations, and never stored. */
export interface Artefact {
  readonly id: string;
  readonly producers: readonly string[];
  readonly consumers: readonly string[];
  /** The nodes that its producers produce for. */
  readonly receivers: readonly string[];
  /** The owners of the integrations that take it in. */
  readonly integrators: readonly string[];
}

/**
 * The nodes from which a consumer can get an artefact. Its ancestors finish after it, so they are not among them,
 * and a parent that lists its child's output speaks for that child.
 */
export function suppliersOf(model: GraphModel, consumer: Node, artefact: string): Node[] {
  const others = new Set(model.producers.get(artefact)?.filter((node) => !isWithin(model, consumer, node)));
  return [...others].filter(({ parent }) => !parent || !others.has(parent));
}

/** Whether some node reads the artefact from outside the graph, or did so before a producer was admitted. */
export function isExternal(model: GraphModel, artefact: string): boolean {
  return (model.consumers.get(artefact) ?? []).some((consumer) =>
    suppliersOf(model, consumer, artefact).every(({ since }) => since > consumer.since),
  );
}

function integratorOf({ integrators }: Node): Node | undefined {
  const owner = integrators.find(({ target }) => !target.isRetired) ?? integrators[0];
  return owner && latestOf(owner.target);
}

export function artefactsOf({ graph, producers, consumers }: GraphModel): Artefact[] {
  const receivers = new Map<string, string[]>();
  for (const { type, from, to } of graph.relations)
    if (type === 'PRODUCES_FOR') entryOf(receivers, from, () => []).push(to);
  return distinct([...producers.keys(), ...consumers.keys()]).map((id) => {
    const makers = producers.get(id) ?? [];
    return {
      id,
      producers: makers.map((node) => node.id),
      consumers: (consumers.get(id) ?? []).map((node) => node.id),
      receivers: distinct(makers.flatMap((node) => receivers.get(node.id) ?? [])),
      integrators: distinct(makers.flatMap(({ parent }) => (parent && integratorOf(parent)?.id) ?? [])),
    };
  });
}

function distinct(ids: readonly string[]): string[] {
  return [...new Set(ids)].sort(compareText);
}
