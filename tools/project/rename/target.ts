import { type CompiledModel, isNameSet, ownerOf } from '../../compile/model.js';
import { type Category, keyOfName, type Name } from '../../compile/occurrences.js';
import { finding, type Result, wholeFile } from '../../diagnostics/diagnostic.js';
import { quote, quoteAll, suggest } from '../../diagnostics/wording.js';

/** The name alone, without its definition. */
export function spellingOf({ definition, member }: Name): string {
  return member ?? definition;
}

/** As the command line writes it. */
export function describeName({ definition, within = [], member }: Name): string {
  return [definition, ...within, ...(member === undefined ? [] : [member])].join('.');
}

/** Without the role and the place that an occurrence adds. */
export function nameOf({ definition, member, within, category }: Name): Name {
  return {
    definition,
    ...(member !== undefined && { member }),
    ...(within && { within }),
    ...(category && { category }),
  };
}

/** The name that `NAME` or `NAME.member` means. A member outranks an event or a group that is spelt like it. */
export function findTarget(model: CompiledModel, written: string, category?: Category): Result<Name> {
  const [definition = '', ...steps] = written.split('.');
  if (!model.declared.has(definition)) {
    const help = suggest(definition, [...model.declared.keys()]);
    return unknown(`no definition is named ${quote(definition)}`, help);
  }
  if (steps.length === 0) return { value: { definition } };
  const path = steps.join('.');
  const names = namesIn(model, definition).filter((name) => !category || name.category === category);
  const exact = names.filter((name) => pathOf(name) === path);
  const ranked = [
    exact.filter((name) => !name.category),
    exact,
    names.filter(({ member }) => member === path),
  ];
  const [only, ...others] = ranked.find((found) => found.length > 0) ?? [];
  if (!only)
    return unknown(
      `${definition} has no ${category ?? 'member'} ${quote(path)}`,
      suggest(path, names.toSorted((a, b) => Number('category' in a) - Number('category' in b)).map(pathOf)),
    );
  if (others.length === 0) return { value: only };
  const choices = [only, ...others].map((name) =>
    exact.length > 0 ? `--as ${name.category}` : `${definition}.${pathOf(name)}`,
  );
  const message = `${quote(written)} may mean several names`;
  return {
    findings: [finding('rename-refused', wholeFile(''), message, `write one of ${quoteAll(choices)}.`)],
  };
}

function unknown(message: string, help: string): Result<Name> {
  return { findings: [finding('reference-unknown', wholeFile(''), message, help)] };
}

function pathOf({ within = [], member }: Name): string {
  return [...within, member].join('.');
}

/** A machine also answers for the states and groups that it takes from a table. */
function namesIn(model: CompiledModel, definition: string): Name[] {
  const named = model.definitions.get(definition);
  const owner = named && isNameSet(named) ? ownerOf(named) : definition;
  const found = model
    .occurrences()
    .filter(({ member }) => member !== undefined)
    .filter(
      (one) => one.definition === definition || (one.definition === owner && one.category !== 'column'),
    );
  return [...new Map(found.map((one) => [keyOfName(one), nameOf(one)])).values()];
}
