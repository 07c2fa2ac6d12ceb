import { isList, isMapping, type Mapping, type Value } from '../../../data/source.js';

/**
 * A copy with some values replaced, so that a case shows only how it differs from a sound example. A step into a
 * list is a position, an id, or `+` to append. Null removes what is there.
 */
export function patched(
  original: Mapping,
  changes: Readonly<Record<string, Value>>,
): { value: Mapping } | { wrongPath: string } {
  let value = original;
  for (const [path, replacement] of Object.entries(changes)) {
    const steps = path.split('.');
    const next = Object.hasOwn(original, steps[0] ?? '') ? replaced(value, steps, replacement) : undefined;
    if (!isMapping(next)) return { wrongPath: path };
    value = next;
  }
  return { value };
}

function replaced(
  value: Value | undefined,
  [step = '', ...rest]: readonly string[],
  replacement: Value,
): Value | undefined {
  const within = (old: Value | undefined): Value | undefined => {
    if (rest.length > 0) return replaced(old, rest, replacement);
    return old === undefined && replacement === null ? undefined : replacement;
  };
  if (isList(value))
    return step === '+' && rest.length === 0
      ? value.concat(replacement)
      : withItem(value, positionOf(value, step), within);
  if (!isMapping(value)) return undefined;
  const inner = within(Object.hasOwn(value, step) ? value[step] : undefined);
  const { [step]: _old, ...others } = value;
  return inner === undefined ? undefined : inner === null ? others : { ...value, [step]: inner };
}

function withItem(
  list: readonly Value[],
  position: number,
  change: (old: Value) => Value | undefined,
): Value | undefined {
  const old = list[position];
  const inner = old === undefined ? undefined : change(old);
  return inner === undefined ? undefined : list.toSpliced(position, 1, ...(inner === null ? [] : [inner]));
}

function positionOf(list: readonly Value[], step: string): number {
  return /^\d+$/.test(step) ? Number(step) : list.findIndex((item) => isMapping(item) && item.id === step);
}
