import type { CatalogueEntry } from './entry.js';

export const MACHINE_CODES = {
  'layout-ambiguous': {
    level: 'fatal',
    meaning: 'The headers do not settle how a transition table is laid out.',
  },
  'layout-assumed': {
    level: 'warning',
    meaning: 'A heading or a header suggests that the moves may mean something else.',
  },
  'diagram-unreadable': {
    level: 'fatal',
    meaning: 'A line of a Mermaid diagram cannot be read as part of a machine.',
  },
  'diagram-assumed': {
    level: 'warning',
    meaning: 'A line of a Mermaid diagram may not be drawn or read as it is meant.',
  },
  'state-unknown': { level: 'fatal', meaning: 'A name is not a state of the machine.' },
  'transition-conflict': { level: 'fatal', meaning: 'One move is both allowed and forbidden.' },
  'transition-forbidden': {
    level: 'fatal',
    meaning: 'A fixture or a work item takes a move that the machine lacks.',
  },
  'terminal-missing': {
    level: 'fatal',
    meaning: 'A wildcard depends on terminal states, and there are none.',
  },
  'terminal-inferred': {
    level: 'warning',
    meaning: 'A wildcard depends on terminal states that nothing declares.',
  },
  'terminal-exit': { level: 'warning', meaning: 'A terminal state has a move to another state.' },
  'state-unreachable': { level: 'warning', meaning: 'No path leads from an initial state to this one.' },
  'state-trap': { level: 'warning', meaning: 'A state is not terminal, and can never reach a goal.' },
  'event-ambiguous': { level: 'warning', meaning: 'One state and event have two targets with no guard.' },
} as const satisfies Record<string, CatalogueEntry>;
