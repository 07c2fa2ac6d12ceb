import { Option } from 'commander';
import type { Register } from '../command.js';

export const lsp: Register = (program) => {
  program
    .command('lsp')
    .description('run the language server, for an editor')
    .option('--stdio', 'speak on standard input and output, which is the only way')
    // The protocol has editors pass it, and the server's library reads it for itself.
    .addOption(new Option('--clientProcessId <id>').hideHelp())
    .action(async () => {
      const { serve } = await import('../../editor/server.js');
      await serve(program.version() ?? '');
    });
};
