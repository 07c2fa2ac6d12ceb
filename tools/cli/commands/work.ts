import type { Register } from '../command.js';
import { addActs } from '../work/act-commands.js';
import { addQuestions } from '../work/question-commands.js';

export const work: Register = (program, session) => {
  const group = program.command('work').description('plan GitHub issues into lanes, and keep claims on them');
  addQuestions(group, session);
  addActs(group, session);
};
