import { type CommonFlags, formatOption, type Register } from '../command.js';

export const explain: Register = (program, { cwd, finish }) => {
  program
    .command('explain')
    .description('say what a diagnostic code means, with an example; or list the codes')
    .argument('[code]', 'such as state-trap')
    .addOption(formatOption())
    .action(async (code: string | undefined, { format }: Pick<CommonFlags, 'format'>) => {
      const { explainCode, listCodes } = await import('../views/explanation.js');
      finish(code === undefined ? listCodes(cwd) : await explainCode(code, cwd), format);
    });
};
