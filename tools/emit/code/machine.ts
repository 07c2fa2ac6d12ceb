import { type MachineDefinition, nextStates } from '../../compile/machine/definition.js';
import { type Definition, namesOf, valuesByName } from '../../compile/model.js';
import { constantCase } from '../../compile/names.js';
import { constant, type Exports, inline, multiline, propertyName } from './literal.js';
import { eventExports } from './machine-events.js';

type ValueOfState = (state: string) => string | number;

export function machineExports(machine: MachineDefinition, siblings: readonly Definition[]): Exports {
  const { name, transitions, statesFrom } = machine;
  const [prefix, state] = [constantCase(name), `${name}State`];
  const values = valuesByName(machine);
  const written: ValueOfState = (member) => values.get(member) ?? member;
  const moves = transitions.map(({ from, to, event, guard, details }) =>
    inline({
      from: written(from),
      to: written(to),
      ...(event !== undefined && { event }),
      ...(guard !== undefined && { guard }),
      ...details,
    }),
  );
  const next = [...nextStates(namesOf(machine), transitions)].map(
    ([from, targets]) => `${propertyName(written(from))}: ${inline([...targets].map(written))}`,
  );
  const can = [
    `export function can${name}Transition(from: ${state}, to: ${state}): boolean {`,
    `  return ${prefix}_STATES.includes(from) && (${prefix}_NEXT[from] as readonly ${state}[]).includes(to);`,
    '}',
  ];
  const isTerminal = [
    `export function is${name}Terminal(state: ${state}): state is (typeof ${prefix}_TERMINAL)[number] {`,
    `  return (${prefix}_TERMINAL as readonly ${state}[]).includes(state);`,
    '}',
  ];
  const isTypeShared = statesFrom === state && siblings.some((sibling) => sibling.name === state);
  const stateType: Exports = isTypeShared
    ? []
    : [[state, `export type ${state} = (typeof ${prefix}_STATES)[number];`]];
  return [
    [`${prefix}_STATES`, constant(`${prefix}_STATES`, [...values.values()])],
    ...stateType,
    [`${prefix}_TERMINAL`, constant(`${prefix}_TERMINAL`, machine.terminal.map(written))],
    [`${prefix}_TRANSITIONS`, `export const ${prefix}_TRANSITIONS = ${multiline('[]', moves)} as const;`],
    [`${prefix}_NEXT`, `export const ${prefix}_NEXT = ${multiline('{}', next)} as const;`],
    [`can${name}Transition`, can.join('\n')],
    [`${prefix}_INITIAL`, constant(`${prefix}_INITIAL`, machine.initial.map(written)), 'gives-way'],
    ...creationExports(machine, written),
    [`is${name}Terminal`, isTerminal.join('\n'), 'gives-way'],
    ...eventExports(machine),
  ];
}

function creationExports({ name, creations }: MachineDefinition, written: ValueOfState): Exports {
  const identifier = `${constantCase(name)}_CREATIONS`;
  const rows = creations.map(({ state, event, guard, details }) =>
    inline({ ...details, state: written(state), event, ...(guard !== undefined && { guard }) }),
  );
  const text = `export const ${identifier} = ${multiline('[]', rows)} as const;`;
  return rows.length > 0 ? [[identifier, text, 'gives-way']] : [];
}
