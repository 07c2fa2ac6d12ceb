import { wordsOf } from '../compile/names.js';
import type { Place } from '../diagnostics/diagnostic.js';
import type { VariableRead } from './language.js';
import { literalOf, orComputed, type Static } from './static.js';

const VARIABLE_NAME = /^[A-Z][A-Z\d_]*$/;
const OTHER_ACT = /^(?:set|unset|put|delete|del|remove|clear|stub|mock|with|expand|add|append|write|pop)$/;

/** Teams wrap the standard call in one of their own: `getEnvInt`, `bool_from_env`, `env.str`. */
function isVariableGetter(callee: string): boolean {
  const words = wordsOf(callee).map((word) => word.toLowerCase());
  return (
    words.some((word) => /^(?:get)?env(?:iron)?$/.test(word)) && !words.some((word) => OTHER_ACT.test(word))
  );
}

export function isVariableName(name: unknown): name is string {
  return typeof name === 'string' && VARIABLE_NAME.test(name);
}

/** A call that may read a variable, in any language. */
export interface Call {
  readonly callee: string;
  /** Whether it is the language's own way, whose argument can only be a variable's name. */
  readonly isStandard: boolean;
  /** The name of the function that it stands in. */
  readonly caller: string;
  readonly place: Place;
  readonly readName: () => Static;
  readonly readFallback?: () => Static;
}

export function variableOf({
  callee,
  isStandard,
  caller,
  place,
  readName,
  readFallback,
}: Call): VariableRead[] {
  if (!isStandard && !isVariableGetter(callee)) return [];
  const name = literalOf(orComputed(place, readName));
  // Within a wrapper the name is its parameter, and the wrapper's own calls are read.
  if (typeof name !== 'string') return isStandard && !isVariableGetter(caller) ? [{ place }] : [];
  if (!isStandard && !isVariableName(name)) return [];
  // The second argument of `requireEnv` is a message.
  const hasFallback = readFallback && !/require|must|expect|assert/i.test(callee);
  return [{ name, place, fallback: hasFallback ? orComputed(place, readFallback) : undefined }];
}

/** The variables behind a class or struct of settings. */
export function variablesOfFields(settings: Static): VariableRead[] {
  if (settings.shape === 'computed') return [{ place: settings.place }];
  return (settings.shape === 'interface' ? settings.properties : []).flatMap(
    ({ aliases, place, default: given, hasComputedVariable }): VariableRead[] => {
      if (hasComputedVariable) return [{ place }];
      const fallback = given === 'none' ? undefined : given;
      return aliases?.env === undefined ? [] : [{ name: aliases.env, place, fallback }];
    },
  );
}
