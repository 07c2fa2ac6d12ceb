import { GRAPH_CODES } from './codes/graph.js';
import { TOOLCHAIN_CODES } from './codes/toolchain.js';
import { WORK_CODES } from './codes/work.js';

export const CATALOGUE = { ...TOOLCHAIN_CODES, ...WORK_CODES, ...GRAPH_CODES } as const;

export type Code = keyof typeof CATALOGUE;

export function isCode(name: string): name is Code {
  return Object.hasOwn(CATALOGUE, name);
}
