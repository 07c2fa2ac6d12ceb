import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { scratch } from './support/scratch.js';
import { fencesIn, retype } from './support/transcript.js';
import { runTypeScript } from './support/typescript.js';

test('the walk-through prints what the manual shows, and its program runs', () => {
  const folder = scratch();
  folder.git('init', '--quiet', '--initial-branch=main');
  for (const { lang, meta, value } of fencesIn('docs/walk-through.md')) {
    if (lang === 'console') assert.snapshot(retype([`${value}\n`], folder)[0], `${value}\n`);
    else folder.write(/^title="(.+)"$/.exec(meta)[1], `${value}\n`);
  }
  const program =
    "import { canShip } from './src/ship.js'; console.log(JSON.stringify([canShip('open'), canShip('paid')]));";
  assert.equal(runTypeScript(folder, program), [false, true]);
});

test.run();
