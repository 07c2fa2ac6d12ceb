import { ENGINE_CODES } from '../engines/codes.js';
import { DEFINITION_CODES } from './codes/definitions.js';
import { MACHINE_CODES } from './codes/machines.js';
import { OUTPUT_CODES } from './codes/outputs.js';
import { PROJECT_CODES } from './codes/project.js';
import { RENAME_CODES } from './codes/rename.js';
import { SOURCE_CODES } from './codes/sources.js';
import { VALUE_CODES } from './codes/values.js';

export const CATALOGUE = {
  ...PROJECT_CODES,
  ...DEFINITION_CODES,
  ...MACHINE_CODES,
  ...VALUE_CODES,
  ...SOURCE_CODES,
  ...OUTPUT_CODES,
  ...RENAME_CODES,
  ...ENGINE_CODES,
} as const;

export type Code = keyof typeof CATALOGUE;

export function isCode(name: string): name is Code {
  return Object.hasOwn(CATALOGUE, name);
}
