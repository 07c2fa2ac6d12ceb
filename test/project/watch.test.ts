import { spawn } from 'node:child_process';
import { renameSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { region, TICKETS, tickets } from '../support/samples.js';
import { BIN, scratch } from '../support/scratch.js';

/** Hands `work` a function that waits for a report to match, and then returns all that was printed since the last. */
async function watching(folder, work) {
  const child = spawn(process.execPath, [BIN, 'generate', '--watch'], {
    cwd: folder.root,
    env: folder.env,
    timeout: 120_000,
  });
  let output = '';
  child.stdout.on('data', (chunk) => (output += chunk));
  const next = async (pattern) => {
    while (!pattern.test(output)) {
      assert.ok(child.exitCode === null && !child.killed, `it ended after: ${output}`);
      await pause(20);
    }
    const printed = output;
    output = '';
    return printed;
  };
  try {
    await work(next);
  } finally {
    child.kill();
  }
}

function saveAtomically(folder, path, text) {
  folder.write(`${path}.tmp`, text);
  renameSync(folder.at(`${path}.tmp`), folder.at(path));
}

test('it survives errors, atomic saves, and new and deleted files, and reports each change once', async () => {
  const folder = tickets({ 'normark.yaml': '', 'README.md': region('Ticket') });
  await watching(folder, async (next) => {
    await next(/Wrote 3 files/);
    for (const event of ['take', 'grab']) {
      saveAtomically(folder, 'docs/tickets.md', TICKETS.replace('assign', event));
      assert.is(await next(/Wrote/), 'wrote README.md\nwrote generated/tickets.ts\n\nWrote 2 files.\n');
      assert.match(folder.read('generated/tickets.ts'), event);
    }
    const sound = folder.read('docs/tickets.md');
    saveAtomically(folder, 'docs/tickets.md', sound.replace('resolve | `closed`', 'resolve | `closd`'));
    assert.match(await next(/Nothing was written/), /^docs\/tickets.md:18:\d+ error state-unknown/);
    saveAtomically(folder, 'docs/tickets.md', sound);
    assert.is(await next(/\.\n/), 'Everything is up to date.\n');

    folder.write('docs/new/deep/a.md', '<!-- normark list: A -->\n- x\n');
    await next(/wrote generated\/new\/deep\/a.ts/);
    folder.remove('docs/new');
    await next(/removed generated\/new\/deep\/a.ts/);
    folder.remove('generated/tickets.ts');
    await next(/wrote generated\/tickets.ts/);
  });
});

test('it follows the configuration, imported sources, and a folder that is replaced', async () => {
  const folder = scratch({
    'normark.yaml': '',
    'a.md': region('src/a.ts#A'),
    'src/a.ts': "import { B } from './inner/b.js';\nexport const A = [B];",
    'src/inner/b.ts': "export const B = 'one';",
    'twin/b.ts': "export const B = 'one';",
  });
  await watching(folder, async (next) => {
    await next(/Wrote/);
    folder.remove('src/inner');
    renameSync(folder.at('twin'), folder.at('src/inner'));
    saveAtomically(folder, 'normark.yaml', 'dcs: []');
    await next(/config-invalid/);
    folder.remove('normark.yaml');
    await next(/config-missing/);
    folder.write('normark.yaml', '');
    await next(/up to date/);
    folder.write('src/inner/b.ts', "export const B = 'two';");
    await next(/wrote a.md/);
    assert.match(folder.read('a.md'), '`two`');
  });
});

test('with no project to watch, it stops', () => {
  const { status, found } = scratch().run('generate --watch');
  assert.equal([status, found], [2, [':1 config-missing']]);
});

test.run();
