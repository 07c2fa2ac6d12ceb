import { count } from '../../diagnostics/wording.js';
import { type CommonFlags, type Register, withCommonFlags } from '../command.js';
import { pathFrom } from '../reporters/paths.js';
import { details, outline } from '../views/definitions.js';

export const inspect: Register = (program, { cwd, hooks, finish }) => {
  const command = program
    .command('inspect')
    .description('show what was read from the documents')
    .argument('[name]', 'one definition, in full');
  withCommonFlags(command).action(async (name: string | undefined, { format, ...flags }: CommonFlags) => {
    const { runInspect } = await import('../../project/runs/inspect.js');
    const report = await runInspect({ cwd, ...flags }, name, hooks);
    const definitions = Object.entries(report.definitions);
    const lines = definitions.flatMap(([title, description]) => [
      `${title}: ${description.kind} at ${pathFrom(cwd, report.root, description.file)}:${description.line}`,
      ...(name === undefined ? [outline(description)] : details(description)).map((line) => `  ${line}`),
    ]);
    finish(
      {
        report,
        fields: { definitions: report.definitions },
        lines,
        summary: `Read ${count(definitions.length, 'definition')}`,
      },
      format,
    );
  });
};
