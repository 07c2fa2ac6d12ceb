import type { Code } from '../catalogue.js';
import { DEFINITION_EXAMPLES } from './definitions.js';
import type { Example } from './example.js';
import { GRAPH_EXAMPLES } from './graph.js';
import { MACHINE_EXAMPLES } from './machines.js';
import { OUTPUT_EXAMPLES } from './outputs.js';
import { PROJECT_EXAMPLES } from './project.js';
import { VALUE_EXAMPLES } from './values.js';
import { WORK_EXAMPLES } from './work.js';

export const EXAMPLES: Readonly<Record<Code, Example>> = {
  ...PROJECT_EXAMPLES,
  ...DEFINITION_EXAMPLES,
  ...MACHINE_EXAMPLES,
  ...VALUE_EXAMPLES,
  ...OUTPUT_EXAMPLES,
  ...WORK_EXAMPLES,
  ...GRAPH_EXAMPLES,
};
