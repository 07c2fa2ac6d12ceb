import type { Path } from '../../data/source.js';
import type { Place } from '../../diagnostics/diagnostic.js';
import { quote } from '../../diagnostics/wording.js';
import { spanOfPhrase } from '../cells/phrase.js';
import { readFlag, readItems } from '../cells/values.js';
import { type Context, nameAt } from '../kind.js';
import type { ListDefinition, TableDefinition } from '../model.js';
import type { Name } from '../occurrences.js';
import { isTerminalHeader } from '../table.js';
import type { MachineOptions } from './options.js';

/** A state's name in an option, with the way back to it. */
export interface Named {
  readonly name: string;
  readonly at: () => Place;
}

export interface Group {
  readonly name: Name;
  readonly states: readonly Named[];
}

/** What the declaration and the states table say, before the transition table is read. */
export interface Declared {
  /** The definition that the states are members of: the machine, or its `source`. */
  readonly owner: string;
  readonly states?: readonly Named[];
  readonly source?: TableDefinition | ListDefinition;
  readonly initial?: readonly Named[];
  readonly terminal?: readonly Named[];
  readonly goal?: readonly Named[];
  readonly groups: ReadonlyMap<string, Group>;
  readonly aliases: ReadonlyMap<string, readonly Named[]>;
}

export function phraseKey(text: string): string {
  return text
    .replace(/[`*]+(?=.*\p{L})|(?<=\p{L}.*)[`*]+/gu, '')
    .trim()
    .replace(/\s+/g, ' ')
    .toLowerCase();
}

/** Undefined if `states` names something that cannot supply them. */
export function readDeclared(options: MachineOptions, context: Context): Declared | undefined {
  const [only, ...more] = options.states ?? [];
  const source =
    only !== undefined && more.length === 0
      ? context.lookUp(only, ['table', 'list'], nameAt(context, only, 'states'))
      : undefined;
  if (options.states?.length === 1 && !source) return undefined;
  const states = source ? membersOf(source) : defineStates(options, context);
  const owner = source?.name ?? context.name;
  const expand = (names: readonly string[], ...path: Path): Named[] =>
    names.flatMap((name, index) =>
      statesMeantBy({ name, at: nameAt(context, name, ...path, index) }, { owner, states }, context),
    );
  const table = source?.kind === 'table' ? source : undefined;
  const groups = table ? groupsIn(table, context) : new Map<string, Group>();
  for (const [member, names] of Object.entries(options.groups)) {
    const name: Name = { definition: context.name, member, category: 'group' };
    context.record('defines', name, () => context.locate(['groups', member], { of: 'key', text: member }));
    groups.set(phraseKey(member), { name, states: expand(names, 'groups', member) });
  }
  return {
    owner,
    states,
    source,
    initial: options.initial
      ? expand(options.initial, 'initial')
      : table && flagged(table, (property) => /^(?:is)?initial$/i.test(property), context),
    terminal: options.terminal
      ? expand(options.terminal, 'terminal')
      : table && flagged(table, isTerminalHeader, context),
    goal: options.goal && expand(options.goal, 'goal'),
    groups,
    aliases: new Map(
      Object.entries(options.aliases).map(([phrase, names]) => [
        phraseKey(phrase),
        expand(names, 'aliases', phrase),
      ]),
    ),
  };
}

function defineStates({ states }: MachineOptions, context: Context): Named[] | undefined {
  return states?.map((name, index) => {
    const at = nameAt(context, name, 'states', index);
    context.record('defines', { definition: context.name, member: name }, at);
    return { name, at };
  });
}

/** An option names one state, or a table or list whose every member is then a use of a state. */
function statesMeantBy(
  named: Named,
  { owner, states }: Pick<Declared, 'owner' | 'states'>,
  context: Context,
): Named[] {
  const use = (state: Named): Named => {
    context.record('uses', { definition: owner, member: state.name }, state.at);
    return state;
  };
  const isSet = ['table', 'list'].includes(context.declared.get(named.name) ?? '');
  if (!isSet || states?.some(({ name }) => name === named.name)) return [use(named)];
  const set = context.lookUp(named.name, ['table', 'list'], named.at);
  if (!set) return [];
  return set.name === owner ? membersOf(set) : membersOf(set).map(use);
}

function membersOf({ members, place }: TableDefinition | ListDefinition): Named[] {
  return members.map(({ name, span }) => ({ name, at: () => ({ ...span, file: place.file }) }));
}

function flagged(
  table: TableDefinition,
  isColumn: (property: string) => boolean,
  context: Context,
): Named[] | undefined {
  const position = table.columns.findIndex(({ property }) => isColumn(property));
  if (position < 0) return undefined;
  return membersOf(table).filter((_state, row) => {
    const cell = table.members[row]?.cells[position];
    const flag = cell && readFlag(cell);
    if (cell && flag === undefined) {
      const help = `write \`yes\` or \`no\`, or list the states in the declaration of ${context.name}.`;
      context.report(
        'cell-unreadable',
        { ...cell, file: table.place.file },
        `${quote(cell.text)} is neither yes nor no`,
        help,
      );
    }
    return flag === true;
  });
}

function groupsIn(table: TableDefinition, context: Context): Map<string, Group> {
  const groups = new Map<string, Group>();
  const position = table.columns.findIndex(({ property }) => /^groups?$/.test(property));
  for (const [row, state] of membersOf(table).entries()) {
    const cell = table.members[row]?.cells[position];
    if (!cell) continue;
    for (const item of readItems(cell)) {
      const earlier = groups.get(phraseKey(item.text));
      const name: Name = earlier?.name ?? { definition: table.name, member: item.text, category: 'group' };
      context.record(earlier ? 'uses' : 'defines', name, () => ({
        ...spanOfPhrase(cell, item),
        file: table.place.file,
      }));
      groups.set(phraseKey(item.text), { name, states: [...(earlier?.states ?? []), state] });
    }
  }
  return groups;
}
