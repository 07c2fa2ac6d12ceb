import type { GraphEvent } from '../../../../../generated/spec/graph-events.schemas.js';
import type { Path } from '../../../../data/source.js';
import { wholeFile } from '../../../../diagnostics/diagnostic.js';
import { type Faults, fault } from '../fault.js';
import { replay } from '../log/replay.js';
import type { GraphModel } from '../model/model.js';
import type { Log } from '../read/events.js';

/** Whether events that replay against the graph at `version` would still do so against its `next` form. */
export function* logFaults(
  next: GraphModel,
  events: readonly GraphEvent[],
  version: number,
  path: Path,
): Faults {
  const [first] = events.length > 0 ? replay(next, numberedByLine(events)).errors : [];
  if (first)
    yield fault(
      'log-invalidated',
      path,
      `event ${first.line} of the log would then be refused: ${first.message}`,
      `give each ACTION_RESERVED the \`graph_version\` that it was made at, which for the latest is ${version}.`,
    );
}

function* numberedByLine(events: readonly GraphEvent[]): Log {
  for (const event of events)
    yield { value: { event, locate: () => ({ ...wholeFile(''), line: event.seq }) } };
}
