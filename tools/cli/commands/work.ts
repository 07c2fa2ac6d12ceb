import type { Register } from '../command.js';

export const work: Register = (program) => {
  program.command('work').description('plan GitHub issues into lanes, and keep claims on them');
};
