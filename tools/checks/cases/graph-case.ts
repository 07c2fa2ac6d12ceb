import { finding } from '../../diagnostics/diagnostic.js';
import type { EngineCase } from './engine-case.js';

export const runCase: EngineCase = (_written, locate) => [
  finding('fixture-invalid', locate([]), 'this release cannot run `graph` cases', 'remove the case.'),
];
