import { Argument, type Command } from 'commander';
import type { Format, Session } from '../../../cli/command.js';
import { addCommand, ID, type WorkFlags } from './flags.js';
import type { TemplateName } from './results.js';

const engine = () => import('../io/questions.js');
const views = () => import('./results.js');
const FOR_CI: readonly Format[] = ['text', 'json', 'github', 'sarif'];

/** The commands that change nothing. */
export function addQuestions(group: Command, { cwd, finish }: Session): void {
  addCommand(group, 'plan', 'sort the open issues into five lanes', {
    formats: ['text', 'json', 'markdown', 'mermaid'],
  }).action(
    async ({ format, ...flags }: Omit<WorkFlags, 'format'> & { readonly format: Format | 'mermaid' }) => {
      const answer = await (await engine()).runPlan({ cwd, ...flags });
      finish((await views()).showPlan(answer, format), format === 'mermaid' ? 'text' : format);
    },
  );
  addCommand(group, 'lint', 'report faults in payloads, labels, dependencies and claims', { formats: FOR_CI })
    .option('--strict', 'count warnings as failures')
    .action(async ({ format, ...flags }: WorkFlags) => {
      finish((await views()).showLint(await (await engine()).runLint({ cwd, ...flags }), format), format);
    });
  addCommand(group, 'why', "give every reason for an item's lane, with its rule")
    .argument(...ID)
    .action(async (id: string, { format, ...flags }: WorkFlags) => {
      finish((await views()).showWhy(await (await engine()).runWhy({ cwd, id, ...flags }), format), format);
    });
  addCommand(group, 'brief', 'print what an agent needs to work on an item')
    .argument(...ID)
    .action(async (id: string, { format, ...flags }: WorkFlags) => {
      finish(
        (await views()).showBrief(await (await engine()).runBrief({ cwd, id, ...flags }), format),
        format,
      );
    });
  addCommand(group, 'draft', "print a payload to paste, from what an issue's text says")
    .argument(...ID)
    .action(async (id: string, { format, ...flags }: WorkFlags) => {
      finish(
        (await views()).showDraft(await (await engine()).runDraft({ cwd, id, ...flags }), format),
        format,
      );
    });
  addCommand(group, 'log', "show an item's history, and the comments that the export lacks")
    .argument(...ID)
    .option('--unposted', 'print only those comments, to pipe to gh')
    .action(
      async (id: string, { format, unposted, ...flags }: WorkFlags & { readonly unposted?: boolean }) => {
        const answer = await (await engine()).runLog({ cwd, id, ...flags });
        finish((await views()).showLog(answer, format, unposted === true), format);
      },
    );
  addCommand(group, 'template', 'print an issue form and an issue template for the payload', {
    needsIssues: false,
  })
    .addArgument(
      new Argument('[which]', 'only one of them, to redirect into a file').choices(['form', 'markdown']),
    )
    .action(async (which: TemplateName | undefined, { format, cache }: WorkFlags) => {
      finish(
        (await views()).showTemplate(await (await engine()).runTemplate({ cwd, cache }), format, which),
        format,
      );
    });
  addCommand(group, 'scope', "hold a branch's changes to an item's scope", {
    formats: FOR_CI,
    needsIssues: false,
  })
    .argument(...ID)
    .requiredOption('--base <rev>', 'the branch or commit that the work started from')
    .action(async (id: string, { format, ...flags }: WorkFlags & { readonly base: string }) => {
      const { runScope } = await import('../io/scope.js');
      finish((await views()).showScope(await runScope({ cwd, id, ...flags })), format);
    });
}
