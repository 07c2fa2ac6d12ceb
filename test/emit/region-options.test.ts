import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { generate } from '../../tools/index.js';
import { region } from '../support/samples.js';
import { brief, scratch } from '../support/scratch.js';

const FILES = {
  'a.ts': `function f() {
  // #region setup
  const a = 1;
  /* #region inner */
  if (a) {
    go();
  }
  /* #endregion */
  // #endregion setup
}
// #region open
const CODES = [{ code: 'E10', rank: -1 }, { code: 'e2', rank: 0.5 }, { code: 'E1', rank: -2 }];
interface Options {
  /**
   * Such as
   * @acme/tools, or {@link Other}. See [the guide](https://example.com/a_b) and [this](javascript:x).
   *
   * - \`a\`: first,
   *   wrapped
   * - b
   *
   * @remarks Last.
   * @default "none"
   * @see nothing
   */
  plugin?: string;
  /** One */ go(a: 1): void;
  /** Two */ go(a: 2): void;
}
`,
  'a.py': 'class Level(Enum):\n    # Loud\n    HIGH = 2\n    LOW = 1\n    """Quiet"""\n',
  'a.yaml': 'a: { b: [y, x] }\n',
  '.env.example': '# Where to listen\nPORT=80\n',
};

async function filled(options) {
  const folder = scratch({ 'normark.yaml': '', 'a.md': region(options), ...FILES });
  const { diagnostics } = await generate({ cwd: folder.root });
  return diagnostics.length > 0
    ? brief(diagnostics).join()
    : /-->\n\n([\s\S]*)\n\n<!-- \/normark/.exec(folder.read('a.md'))[1].replace(/ {2,}(?=\|)/g, ' ');
}

const SHOWN = {
  'a.ts, part: setup': '<!-- prettier-ignore -->\n```ts\nconst a = 1;\nif (a) {\n  go();\n}\n```',
  'a.ts, part: setpu': 'a.md:1 source-missing',
  'a.ts, part: open': 'a.ts:11 source-unreadable',
  'a.ts#CODES, part: setup': 'a.md:1 region-invalid',
  'a.ts#CODES, as: list, columns: code, sort: true': '- E1\n- e2\n- E10',
  'a.ts#CODES, as: list, columns: code, sort: rank': '- E1\n- E10\n- e2',
  'a.ts#CODES, sort: rnak': 'a.md:1 column-missing',
  'a.ts, sort: true': 'a.md:1 region-invalid',
  'a.ts#Options, as: list, columns: [Field, Default, Description]': [
    '- `plugin`: `"none"`; Such as @acme/tools, or `Other`. See [the guide](https://example.com/a_b) and \\[this\\](javascript:x).<br>\\- `a`: first, wrapped<br>\\- b<br>Last.',
    '- `go`: One',
    '- `go`: Two',
  ].join('\n'),
  'a.py#Level, as: list': '- `HIGH`: `2`; Loud\n- `LOW`: `1`; Quiet',
  '"a.yaml#/a/b", sort: true': '- `x`\n- `y`',
  '.env.example, as: list': '- `PORT`: 80; Where to listen',
};
for (const [options, expected] of Object.entries(SHOWN)) {
  test(`region: ${options}`, async () => assert.is(await filled(options), expected));
}

test.run();
