import * as z from 'zod';
import { GRAPH_ACTION_VALUES } from '../../../../generated/spec/graph-scheduling.js';
import type { Locate } from '../../../data/read.js';
import { readSettings, text } from '../../../data/settings.js';
import type { Mapping, Value } from '../../../data/source.js';
import { type Finding, finding } from '../../../diagnostics/diagnostic.js';
import { quote, quoteAll } from '../../../diagnostics/wording.js';
import { endingsOf } from './endings.js';
import { patched } from './patch.js';

const value = z.custom<Value>((given) => given !== undefined);
const schema = z.strictObject({
  name: text,
  graph: z.enum(['check', 'admit', 'schedule', 'replay']),
  given: value,
  proposal: value.optional(),
  revalidate: z.boolean().optional(),
  events: z.array(value).default([]),
  set: z.record(z.string(), value).default({}),
  node: text.optional(),
  action: z.enum(GRAPH_ACTION_VALUES).default('EXECUTE'),
  expect: text.default('ok'),
  says: text.default(''),
});

export function runCase(written: Mapping, locate: Locate): readonly Finding[] {
  const settings = readSettings(schema, written, locate, 'fixture-invalid');
  if ('findings' in settings) return settings.findings;
  const {
    name,
    graph: operation,
    given,
    proposal = null,
    events,
    set,
    expect,
    says,
    ...options
  } = settings.value;
  // An anchor for several events is a list, so lists among the events are opened.
  const inputs = patched({ given, proposal, events: events.flat() }, set);
  if ('wrongPath' in inputs) {
    const help = 'start at `given`, `proposal` or `events`, and name each step by its key, position or id.';
    return [
      finding(
        'fixture-invalid',
        locate(['set', inputs.wrongPath], 'key'),
        `${quote(inputs.wrongPath)} leads nowhere`,
        help,
      ),
    ];
  }
  const endings = endingsOf(operation, inputs.value, options);
  const names = [...new Set(endings.map((ending) => ending.name))];
  if (names.every((one) => one === expect) && endings.every(({ reason }) => reason.includes(says))) return [];
  const expected = says === '' ? quote(expect) : `${quote(expect)} with the words ${quote(says)}`;
  const surprise = endings.find((ending) => ending.name !== expect || !ending.reason.includes(says));
  const message = `${quote(name)} expects ${expected}, but got ${quoteAll(names)}: ${surprise?.reason}`;
  const help =
    'correct the rule or, if it was changed on purpose, the case. A case must fail for its stated reason alone.';
  return [finding('fixture-failed', locate([]), message, help)];
}
