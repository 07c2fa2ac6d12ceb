import type { Register } from '../command.js';

export const graph: Register = (program) => {
  program.command('graph').description('check, split and schedule a graph of work');
};
