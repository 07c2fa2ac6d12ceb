import { validate } from '../../../../compile/schema/validate.js';
import type { Locate } from '../../../../data/read.js';
import { isMapping, type Mapping, type Value } from '../../../../data/source.js';
import { type Finding, finding } from '../../../../diagnostics/diagnostic.js';
import { readScope } from '../../../scope/scope.js';
import type { Rules } from '../rules/rules.js';
import { SCOPE_FIELDS } from './faults.js';
import { textsOf } from './payload.js';
import { tidy } from './tidy.js';

/** A field that the payload has, even as an empty list, is never merged with its default. */
export function withDefaults(written: Value, defaults: Mapping | undefined): Value {
  if (!defaults || !isMapping(written)) return written;
  // To an item with a parent this means nothing, and would only change its hash and void its approvals.
  const { standalone_rationale: _, ...others } = defaults;
  return { ...((written.parent_issue ?? null) === null ? defaults : others), ...written };
}

/** A slip in `work.defaults` is reported once, at its line, and not for every issue. */
export function findDefaultsFaults(defaults: Mapping, rules: Rules, locate: Locate): Finding[] {
  const tidied = tidy(defaults, { kind: 'schema', name: rules.payload.name }, rules.model);
  const entries = {
    allowed: textsOf(defaults[SCOPE_FIELDS.allowed]),
    forbidden: textsOf(defaults[SCOPE_FIELDS.forbidden]),
  };
  const fault = (place: ReturnType<Locate>, message: string, help: string): Finding =>
    finding('config-invalid', place, `in \`work.defaults\`, ${message}`, help);
  return [
    ...validate(tidied, rules.payload, rules.model)
      // No field needs a default, but a dependency among the defaults needs its own fields.
      .filter(({ code, path }) => code !== 'field-missing' || path.length > 1)
      .map(({ code, path, message, help }) =>
        fault(locate(path, code === 'field-unknown' ? 'key' : 'value'), message, help),
      ),
    ...readScope(entries).faults.map(({ list, index, message, help }) =>
      fault(locate([SCOPE_FIELDS[list], index]), message, help),
    ),
    ...((defaults.lock_lease ?? null) === null
      ? []
      : [fault(locate(['lock_lease']), 'a lock would hold every item', 'set it to null.')]),
  ];
}
