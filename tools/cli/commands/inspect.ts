import { count } from '../../diagnostics/wording.js';
import { runInspect } from '../../project/runs/inspect.js';
import type { Description } from '../../project/runs/reports.js';
import { type CommonFlags, type Register, withCommonFlags } from '../command.js';
import { pathFrom } from '../reporters/paths.js';

export const inspect: Register = (program, { cwd, hooks, finish }) => {
  const command = program
    .command('inspect')
    .description('show what was read from the documents')
    .argument('[name]', 'one definition, in full');
  withCommonFlags(command).action(async (name: string | undefined, { format, ...flags }: CommonFlags) => {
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

function listed(noun: string, names: readonly string[]): string {
  const text = names.join(', ');
  return `${count(names.length, noun)}: ${text.length > 200 ? `${text.slice(0, 200)}…` : text}`;
}

function outline(description: Description): string {
  switch (description.kind) {
    case 'table':
    case 'list':
      return listed('value', description.keys);
    case 'data':
      return JSON.stringify(description.value).replace(/(?<=^.{100}).+/, '…');
    case 'machine':
      return `${count(description.transitions.length, 'move')} between ${listed('state', description.states)}`;
    case 'schema':
      return listed(
        'field',
        description.fields.map(({ name, required }) => (required ? name : `${name}?`)),
      );
    case 'classifier':
      return `${count(description.rules.length, 'rule')} over ${listed('input', description.inputs)}`;
  }
}

function details(description: Description): readonly string[] {
  switch (description.kind) {
    case 'list':
      return description.keys;
    case 'table':
      return description.keys.map((key, index) => `${key}: ${JSON.stringify(description.rows[index])}`);
    case 'data':
      return JSON.stringify(description.value, null, 2).split('\n');
    case 'machine':
      return [
        ...(['states', 'initial', 'terminal'] as const).map(
          (set) => `${set}: ${description[set].join(', ') || '(none)'}`,
        ),
        ...description.transitions.map(
          ({ from, to, event, guard, line }) =>
            `line ${line}: ${from} → ${to}${event ? ` on ${event}` : ''}${guard ? ` if ${guard}` : ''}`,
        ),
      ];
    case 'schema':
      return description.fields.map(({ name, required, type }) => `${name}${required ? '' : '?'}: ${type}`);
    case 'classifier':
      return description.rules.map(
        ({ when, result, line }) => `line ${line}: ${JSON.stringify(when)} → ${result}`,
      );
  }
}
