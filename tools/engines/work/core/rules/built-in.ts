import type { Model } from '../../../../compile/model.js';
import { compute } from '../../built-in.precomputed.js';
import { rulesOf } from './from-model.js';
import type { Rules } from './rules.js';

let builtIn: Rules | undefined;

/** The rules of `docs/spec/`. They wait for their first use, so that from source a slip in those pages is a finding. */
export function builtInRules(): Rules {
  builtIn ??= rulesOf(builtInModel());
  return builtIn;
}

function builtInModel(): Model {
  const definitions = compute();
  return {
    definitions: new Map(definitions.map((definition) => [definition.name, definition])),
    declared: new Map(definitions.map(({ name, kind }) => [name, kind])),
    broken: new Set(),
  };
}
