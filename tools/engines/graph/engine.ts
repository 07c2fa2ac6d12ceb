import type { Engine } from '../engine.js';

export const graphEngine: Engine = {
  name: 'graph',
  loadCommands: () => import('./cli/commands.js'),
  loadExamples: async () => (await import('./examples.js')).GRAPH_EXAMPLES,
  open: async () => ({
    findings: [],
    runCase: async (written, locate) => (await import('./cases/run-case.js')).runCase(written, locate),
  }),
};
