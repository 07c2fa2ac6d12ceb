import { setTimeout as pause } from 'node:timers/promises';
import { editorIn } from '../support/editor.js';
import { scratch } from '../support/scratch.js';
import { library } from './library.js';

const PAGE = 'docs/p5.md';
const EDITS = 1000;
const SAMPLES = 30;

/** On a signal, the server notes its CPU time before and after it collects its garbage, and its memory. */
function probeWritingTo(file) {
  const code = `import { writeFileSync, renameSync } from 'node:fs';
    const seconds = () => Object.values(process.cpuUsage()).reduce((sum, part) => sum + part) / 1e6;
    process.on('SIGUSR2', () => {
      const before = seconds();
      gc();
      writeFileSync(${JSON.stringify(`${file}.new`)}, JSON.stringify({ before, ...process.memoryUsage(), after: seconds() }));
      renameSync(${JSON.stringify(`${file}.new`)}, ${JSON.stringify(file)});
    });`;
  return ['--expose-gc', '--import', `data:text/javascript,${encodeURIComponent(code)}`];
}

/** Each edit makes a text that is new, and its findings are awaited. `startSeconds` measures one start of Node. */
export async function measureEditor(count, startSeconds, report) {
  const [folder, notes] = [library(count).committed(), scratch()];
  const editor = await editorIn(folder, { nodeFlags: probeWritingTo(notes.at('usage.json')) });
  const usage = async () => {
    process.kill(editor.pid, 'SIGUSR2');
    while (!notes.has('usage.json')) await pause(5);
    const noted = JSON.parse(notes.read('usage.json'));
    notes.remove('usage.json');
    return noted;
  };
  const original = folder.read(PAGE);
  let edits = 0;
  const typeAfter = (text, letters = '') => {
    edits += 1;
    editor.splice(PAGE, 0, editor.textOf(PAGE).length, original.replace(text, `${text}${letters}${edits}`));
    return editor.diagnostics();
  };
  const measure = async (name, times, act) => {
    const { after } = await usage();
    for (let time = 0; time < times; time += 1) await act();
    const { before } = await usage();
    report(`${count} pages, ${name}`, () => (before - after) / times / startSeconds(folder));
  };
  const reportMemory = async () => {
    const { heapUsed, external, rss } = await usage();
    report(`${count} pages, ${edits} edits, in use`, () => (heapUsed + external) / 2 ** 20, 'MiB');
    report(`${count} pages, ${edits} edits, resident`, () => rss / 2 ** 20, 'MiB');
  };

  editor.open(PAGE);
  await editor.diagnostics();
  const { before } = await usage();
  report(`${count} pages, first findings`, () => before / startSeconds(folder));
  await measure('edit of prose', SAMPLES, () => typeAfter('See '));
  await measure('edit of a rule', SAMPLES, () => typeAfter('step-3'));
  await measure('edit of a declared name', SAMPLES, () => typeAfter('table: Step5', 'v'));
  for (const method of ['completion', 'hover'])
    await measure(`edit, then ${method}`, SAMPLES, async () => {
      await typeAfter('step-3');
      await editor.ask(method, PAGE, 'step-‸2');
    });
  await reportMemory();
  await measure(`${EDITS} edits of a rule`, EDITS, () => typeAfter('step-3'));
  await reportMemory();
  await editor.quit();
}
