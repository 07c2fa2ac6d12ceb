import { checked, declared, type Examples, lines } from './example.js';

function door(options: string, ...rows: readonly string[]): string {
  return declared(`machine: Door${options && `, ${options}`}`, 'From | To', ...rows);
}

function drawn(...statements: readonly string[]): string {
  return lines('<!-- normark machine: Door -->', '```mermaid', 'stateDiagram-v2', ...statements, '```');
}

function walk(path: string): Record<string, string> {
  return {
    'fixtures/door.cases.yaml': lines('cases:', `  - { name: a walk, machine: Door, path: [${path}] }`),
  };
}

export const MACHINE_EXAMPLES = {
  'layout-ambiguous': checked(
    'Name the columns with `from` and `to`, or the layout with `layout`.',
    declared('machine: Door', 'Ennen | Jälkeen', 'open | shut'),
  ),
  'layout-assumed': checked(
    'Name the column of sources with `from`. If the doubt is whether the moves are allowed, set `allowed: false`.',
    declared('machine: Door', 'Call | Needs | Transitions to', 'push | open | shut', 'pull | shut | open'),
  ),
  'diagram-unreadable': checked(
    'Correct the line. Forks and concurrent regions cannot be read: draw each strand as a diagram of its own.',
    drawn('  open --> half shut'),
  ),
  'diagram-assumed': checked(
    'Change the line, so that the picture and the machine agree. Write a `;` in a label as `#59;`.',
    drawn('  open --> shut : push; hard'),
  ),
  'state-unknown': checked(
    'Correct the spelling, or add the state to those that `states` names.',
    door('states: [open, shut]', 'open | shot'),
  ),
  'transition-conflict': checked(
    'Remove one of the rows. If the answer depends on something, allow the move and say so in a Guard column.',
    declared('machine: Door', 'From | To | Allowed', 'open | shut | yes', 'open | shut | no'),
  ),
  'transition-forbidden': checked(
    'Add the move or, if the case is there to show that it is refused, write `expect: transition-forbidden`.',
    door('', 'open | shut'),
    walk('shut, open'),
  ),
  'terminal-missing': checked(
    'Name the terminal states with `terminal`, or with a Terminal column in the table of states.',
    door('', 'open | shut', 'shut | open', 'any non-terminal state | open'),
  ),
  'terminal-inferred': checked(
    'Name the terminal states with `terminal`. Otherwise a new exit changes what the wildcard means.',
    door('', 'open | shut', 'any non-terminal state | removed'),
  ),
  'terminal-exit': checked(
    'Remove the move, or stop calling the state terminal.',
    door('terminal: removed', 'open | removed', 'removed | open'),
  ),
  'state-unreachable': checked(
    'Add a move into the state, list it under `initial`, or remove it.',
    door('initial: open', 'open | shut', 'locked | shut'),
  ),
  'state-trap': checked(
    'Add a move that leads on, or mark the state as terminal. Here a jammed door can never be shut.',
    door('terminal: shut', 'open | shut', 'open | jammed'),
  ),
  'event-ambiguous': checked(
    'Say in a Guard column when each target applies.',
    declared('machine: Door', 'From | Event | To', 'open | push | shut', 'open | push | jammed'),
  ),
  'fixture-invalid': checked(
    'Give the case a name, the definition that it exercises, and the input of that kind.',
    door('', 'open | shut'),
    { 'fixtures/door.cases.yaml': lines('cases:', '  - { name: a walk, path: [open, shut] }') },
  ),
  'fixture-failed': checked(
    'Correct the rule or, if it was changed on purpose, the case. Cases are never regenerated.',
    door('', 'open | shut', 'shut | locked'),
    walk('open, locked'),
  ),
  'row-unexercised': {
    ...checked(
      'Add a case that depends on the row.',
      door('', 'open | shut', 'shut | locked'),
      walk('open, shut'),
    ),
    commands: ['normark coverage'],
  },
  'row-assumed': {
    ...checked(
      'Name the event of each step, as in `events: [push]`, and add a case for each other event.',
      declared('machine: Door', 'From | Event | To', 'open | push | shut', 'open | pull | shut'),
      walk('open, shut'),
    ),
    commands: ['normark coverage'],
  },
  'coverage-low': {
    ...checked('Add cases for the rows that are listed, or lower `--min`.', door('', 'open | shut')),
    commands: ['normark coverage --min 80'],
  },
} satisfies Examples;
