import { DEFINITION_EXAMPLES } from './definitions.js';
import type { Examples } from './example.js';
import { MACHINE_EXAMPLES } from './machines.js';
import { OUTPUT_EXAMPLES } from './outputs.js';
import { PROJECT_EXAMPLES } from './project.js';
import { RENAME_EXAMPLES } from './rename.js';
import { SOURCE_EXAMPLES } from './sources.js';
import { VALUE_EXAMPLES } from './values.js';

export const TOOLCHAIN_EXAMPLES: Examples = {
  ...PROJECT_EXAMPLES,
  ...DEFINITION_EXAMPLES,
  ...MACHINE_EXAMPLES,
  ...VALUE_EXAMPLES,
  ...SOURCE_EXAMPLES,
  ...OUTPUT_EXAMPLES,
  ...RENAME_EXAMPLES,
};
