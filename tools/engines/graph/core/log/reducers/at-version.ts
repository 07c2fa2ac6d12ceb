import type { GraphEvent } from '../../../../../../generated/spec/graph-events.schemas.js';
import { quote } from '../../../../../diagnostics/wording.js';
import type { Node } from '../../model/model.js';
import type { State } from '../state.js';
import { moveToVersion } from '../versions.js';
import { type EventRejection, refuse } from './reducer.js';

/** Judges an event by the graph version that it names, or else by `fallback`. */
export function atVersion(
  state: State,
  { graph_version: named }: GraphEvent,
  node: Node,
  fallback: number,
  judge: () => EventRejection | undefined,
): EventRejection | undefined {
  const impossible = named === undefined ? undefined : checkVersion(state, node, named);
  if (impossible) return impossible;
  moveToVersion(state, named ?? fallback);
  const refusal = judge();
  if (!refusal) state.namedVersion = named ?? Math.max(state.namedVersion, node.since);
  const mayBeOlder = named === undefined && state.model.graph.graph_version > Math.max(1, node.since);
  if (!refusal || !mayBeOlder) return refusal;
  return {
    ...refusal,
    help: `${refusal.help} If it was logged before an admission, add its \`graph_version\`.`,
  };
}

function checkVersion(
  { model, namedVersion }: State,
  node: Node,
  version: number,
): EventRejection | undefined {
  const current = model.graph.graph_version;
  const wrong = (message: string, help = 'name the version that the schedule gave.'): EventRejection =>
    refuse('graph_version', message, help);
  if (version > current)
    return wrong(
      `the graph is only at version ${current}`,
      'replay the log against the graph that it was written for.',
    );
  if (version < namedVersion) return wrong(`an earlier event was already at version ${namedVersion}`);
  return version < node.since
    ? wrong(`${quote(node.id)} was only added in version ${node.since}`)
    : undefined;
}
