import { quote } from '../../diagnostics/wording.js';
import { type Context, counterpartOf, nameAt } from '../kind.js';
import { unknownReference } from '../references.js';
import type { MachineDefinition } from './definition.js';
import type { MachineOptions } from './options.js';

const DEFINITION_NAME = /^\p{Lu}[\p{L}\p{Nd}]*$/u;

/** `matches` names either code or another machine. */
export function matchesOf(
  { matches }: MachineOptions,
  context: Context,
): Pick<MachineDefinition, 'matches' | 'original'> {
  const { source: name = '', subset: isSubset = false, ...others } = matches ?? {};
  if (!DEFINITION_NAME.test(name)) return counterpartOf(matches, context);
  const at = nameAt(context, name, 'matches', 'source');
  context.record('uses', { definition: name }, at);
  if (name === context.name)
    context.report('declaration-invalid', at(), `${name} is compared with itself`, 'name another machine.');
  else if (context.declared.get(name) !== 'machine')
    context.add([unknownReference(name, ['machine'], context.declared, at())]);
  for (const option of Object.keys(others)) {
    const message = `${quote(option)} applies only to a comparison with code`;
    context.report('declaration-invalid', context.locate(['matches', option]), message, 'remove it.');
  }
  return { original: { name, isSubset } };
}
