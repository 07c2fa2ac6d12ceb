import { finding } from '../../diagnostics/diagnostic.js';
import type { EngineCase } from './engine-case.js';

export const runCase: EngineCase = (_written, locate) => [
  finding('fixture-invalid', locate([]), 'this release cannot run `work` cases', 'remove the case.'),
];
