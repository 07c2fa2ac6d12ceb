import type { GraphRelation } from '../../../../generated/spec/graph-structure.schemas.js';
import { compareText } from '../../../diagnostics/order.js';
import { escapeLabel } from '../../../emit/region/mermaid.js';
import { type NodeResult, progressOf, type State } from './log/state.js';
import type { Node } from './model/model.js';

const LONGEST_GOAL = 60;

/** A Mermaid flowchart, with parents above their children. Ids are generated, so users' text is only ever a label. */
export function draw(state: State): string {
  const { nodes, graph } = state.model;
  const keys = new Map(Array.from(nodes.keys(), (id, position) => [id, `n${position + 1}`]));
  const edge = (from: string, arrow: string, to: string): string =>
    `${keys.get(from)} ${arrow} ${keys.get(to)}`;
  const sets = [
    ...(graph.conflicts ?? []).map(({ id, nodes: members }) => ({
      members,
      arrow: `x-. "conflict ${escapeLabel(id)}" .-x`,
    })),
    ...(graph.alternative_groups ?? []).map(({ nodes: members }) => ({ members, arrow: '-. or .-' })),
  ];
  const lines = [
    ...Array.from(nodes.values(), (node) => `${keys.get(node.id)}["${labelOf(state, node)}"]`),
    ...graph.relations
      .filter(({ from, to }) => from !== to)
      .toSorted(
        (left, right) =>
          compareText(left.type, right.type) ||
          compareText(left.from, right.from) ||
          compareText(left.to, right.to),
      )
      .map((relation) => edge(...arrowOf(relation))),
    ...sets.flatMap(({ members, arrow }) =>
      members.slice(1).map((id, position) => edge(members[position] ?? id, arrow, id)),
    ),
  ];
  return ['flowchart TD', ...lines.map((line) => `  ${line}`)].join('\n');
}

function labelOf(state: State, node: Node): string {
  const { state: lifecycle, result, attempt } = progressOf(state, node);
  const goal = [...node.record.goal.trim()];
  const status = [
    lifecycle,
    result && describeResult(result),
    attempt && `${attempt.action} ${attempt.state}`,
    node.integrators.some(({ target }) => target === node) && 'integrates',
  ];
  const shown = goal.length > LONGEST_GOAL ? `${goal.slice(0, LONGEST_GOAL).join('')}…` : goal.join('');
  return [node.id, shown, status.filter(Boolean).join(', ')].filter(Boolean).map(escapeLabel).join('<br>');
}

function describeResult({ staleBecause, isValidated, isAccepted }: NodeResult): string | undefined {
  if (staleBecause !== undefined) return 'stale';
  if (isAccepted) return undefined;
  return isValidated ? 'validated' : 'awaits validation';
}

function arrowOf({
  type,
  from,
  to,
  mandatory,
  blocking,
  required_for,
}: GraphRelation): [from: string, arrow: string, to: string] {
  if (type === 'CHILD_OF') return [to, mandatory === false ? '-- optional ---' : '===', from];
  if (required_for === 'ACCEPTANCE') return [from, '-- accepted after -->', to];
  if (type === 'DEPENDS_ON')
    return [from, blocking === false ? '-. depends on, not blocking .->' : '-- depends on -->', to];
  return [from, `-. ${type.toLowerCase().replace('_', ' ')} .->`, to];
}
