import { PACKED, table } from '../support/samples.js';
import { scratch } from '../support/scratch.js';

const WORDS =
  'each parcel leaves a depot once its label and route are known so the carrier can sign for it'.split(' ');

/**
 * About 6.4 KB, and as dense as the mean of 988 pages from public documentation sites, rounded up: front matter, nine
 * headings, ten links, five fences, twenty-odd code spans, thirteen list items and a table.
 */
function page(index, count, marked) {
  let cursor = index;
  const word = () => {
    cursor = (cursor * 31 + 7) % 1009;
    return WORDS[cursor % WORDS.length];
  };
  const words = (length) => Array.from({ length }, word).join(' ');
  const code = () => `\`${word()}_${word()}\``;
  const link = (part) =>
    `[${words(2)}](p${(index + part * 37) % count}.md${part % 2 ? `#part-${part}` : ''})`;
  const rows = Array.from(
    { length: 6 },
    (_, row) => `'step-${row}' ; ${words(8)} ${code()} ; **${word()}** ${words(9)}`,
  );
  const fence = `\`\`\`yaml\n${Array.from({ length: 8 }, (_, line) => `${word()}${line}: ${words(3)}\n`).join('')}\`\`\`\n`;
  const bullets = () => [1, 2, 3, 4, 5].map(() => `- ${words(7)} ${code()}\n`).join('');
  const parts = [1, 2, 3, 4, 5, 6, 7, 8].map(
    (part) =>
      `\n## Part ${part}\n\n${words(40)} ${code()} ${link(part)}, *${words(2)}*.\n${words(45)}.\n\n${part <= 5 ? fence : bullets()}`,
  );
  const opening = `---\ntitle: Page ${index}\ndescription: ${words(10)}\n---\n\n# Page ${index}\n\n`;
  const outside = `See [${words(2)}](https://example.com/${word()}) and [${words(2)}](https://example.org/${word()}).\n\n`;
  return opening + outside + marked(table('Step ; Meaning ; Proof', ...rows), index) + parts.join('');
}

function pages(count, marked) {
  return Object.fromEntries(
    Array.from({ length: count }, (_, index) => [`docs/p${index}.md`, page(index, count, marked)]),
  );
}

/** `declaring` is how many of the pages have a declaration. */
export function library(count, { declaring = count, config = PACKED } = {}) {
  const marked = (rows, index) =>
    index < declaring ? `<!-- normark table: Step${index} -->\n${rows}` : rows;
  return scratch({ 'normark.yaml': config, ...pages(count, marked) }).generated();
}

const SNIPPET = 'export const STEPS = [1, 2, 3];\n';

/** The same pages for other tools. A drift checker gets one embedded file in place of the declaration. */
export const PEERS = {
  embedme: {
    marked: (rows) => `\`\`\`ts\n// ../snippet.ts\n\n${SNIPPET}\`\`\`\n\n${rows}`,
    fill: [],
    verify: ['--verify'],
  },
  cog: {
    marked: (rows) =>
      `<!-- [[[cog cog.out(open('snippet.ts').read()) ]]] -->\n${SNIPPET}<!-- [[[end]]] -->\n\n${rows}`,
    fill: ['-r'],
    verify: ['--check'],
  },
  mdschema: {
    marked: (rows) => rows,
    files: { '.mdschema.yml': 'links:\n  validate_internal: true\n  validate_files: true\n' },
    fill: ['check'],
    verify: ['check'],
  },
};

export function peerLibrary(count, { marked, files }) {
  const texts = pages(count, marked);
  return { folder: scratch({ 'snippet.ts': SNIPPET, ...files, ...texts }), paths: Object.keys(texts) };
}
