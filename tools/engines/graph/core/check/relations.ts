import { quote } from '../../../../diagnostics/wording.js';
import { describeCycle, findDeadlocks, type Wait } from '../../../waits/deadlocks.js';
import { type Faults, fault } from '../fault.js';
import { isMandatory, latestOf, ownDependenciesOf } from '../model/family.js';
import { known } from '../model/link.js';
import type { GraphModel, Node } from '../model/model.js';
import { unknownName } from './references.js';

export function* relationFaults(model: GraphModel): Faults {
  yield* deadlockFaults(model);
  yield* groupFaults(model);
  for (const node of model.nodes.values()) {
    yield* successorFaults(node);
    yield* coverFaults(node);
  }
}

function* deadlockFaults({ nodes, hierarchy }: GraphModel): Faults {
  const waits = [...nodes.values()].filter((node) => !node.isRetired).flatMap(waitsOf);
  if (waits.length === 0) return;
  const deadlocks = findDeadlocks([...nodes.keys()], hierarchy, waits);
  for (const { path } of deadlocks) {
    // The latest relation is the one that closed the circle, and in an admission it is the proposal's.
    const members = new Set(path);
    const links = path
      .map((id) => known(nodes, id))
      .flatMap((node) => [...ownDependenciesOf(node), ...(node.supersededBy ? [node.supersededBy] : [])]);
    const inside = links.filter(({ target }) => members.has(latestOf(target).id));
    const last = (inside.length > 0 ? inside : links).reduce(
      (latest, { index }) => Math.max(latest, index),
      0,
    );
    const help =
      'remove a dependency, or make it non-blocking. A parent waits for its children, who inherit its dependencies.';
    yield fault(
      'dependency-cycle',
      ['relations', last],
      `these wait for each other: ${describeCycle(path)}`,
      help,
    );
  }
}

/** A dependency may end up resting on any alternative to its target, and on the successor of that. */
function waitsOf(node: Node): Wait[] {
  return ownDependenciesOf(node).flatMap(({ target, record }) =>
    (target.group?.nodes ?? [target]).map((option) => ({
      waiter: node.id,
      target: latestOf(option).id,
      isInherited: record.required_for !== 'ACCEPTANCE',
    })),
  );
}

function* groupFaults({ graph, nodes }: GraphModel): Faults {
  const grouped = new Set<string>();
  for (const [index, group] of (graph.alternative_groups ?? []).entries()) {
    const { parent } = known(nodes, group.nodes[0] ?? '');
    for (const [position, id] of group.nodes.entries()) {
      const path = ['alternative_groups', index, 'nodes', position];
      if (grouped.has(id))
        yield fault('relation-invalid', path, `${quote(id)} is in two groups`, 'keep it in one.');
      if (!parent || known(nodes, id).parent !== parent)
        yield fault(
          'relation-invalid',
          path,
          `${quote(id)} does not share a parent with its alternatives`,
          'group only siblings: their parent makes the choice.',
        );
      grouped.add(id);
    }
  }
}

function* successorFaults({ id, parent, supersededBy }: Node): Faults {
  if (!supersededBy) return;
  const { target: successor, index } = supersededBy;
  if (successor.parent !== parent)
    yield fault(
      'relation-invalid',
      ['relations', index],
      `${quote(successor.id)} supersedes ${quote(id)}, but has another parent`,
      'give both the same parent.',
    );
  if (successor.group)
    yield fault(
      'relation-invalid',
      ['relations', index],
      `${quote(successor.id)} supersedes ${quote(id)}, but is an alternative that may lose`,
      'supersede it with an intermediate node, and put the alternatives beneath that.',
    );
}

function* coverFaults({ childOf }: Node): Faults {
  if (!childOf?.record.covers) return;
  const criteria = childOf.target.contract.acceptance_criteria.map(({ id }) => id);
  for (const [position, id] of childOf.record.covers.entries())
    if (!criteria.includes(id))
      yield unknownName(id, `a criterion of ${quote(childOf.target.id)}`, criteria, [
        'relations',
        childOf.index,
        'covers',
        position,
      ]);
}

export function* integrationFaults(node: Node): Faults {
  const links = node.integrators.filter(({ target }) => !target.isRetired);
  for (const { target: owner, index } of links) {
    const first = links[0]?.target ?? owner;
    if (owner !== node && !(owner.parent === node && isMandatory(owner) && !owner.group))
      yield fault(
        'integration-invalid',
        ['relations', index],
        `${quote(owner.id)} cannot own the integration of ${quote(node.id)}`,
        'name the parent itself, or a mandatory child that is no alternative.',
      );
    else if (owner !== first)
      yield fault(
        'integration-invalid',
        ['relations', index],
        `${quote(first.id)} already owns the integration of ${quote(node.id)}`,
        'name the same owner.',
      );
  }
}
