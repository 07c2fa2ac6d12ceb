import { PACKED, table } from '../support/samples.js';
import { scratch } from '../support/scratch.js';

const WORDS =
  'each parcel leaves a depot once its label and route are known so the carrier can sign for it'.split(' ');

/** About 12 KB: some twenty sections of prose and lists, and one table of eleven rows. */
function page(index, marked) {
  let cursor = index;
  const word = () => {
    cursor = (cursor * 31 + 7) % 1009;
    return WORDS[cursor % WORDS.length];
  };
  const words = (count) => Array.from({ length: count }, word).join(' ');
  const rows = Array.from({ length: 11 }, (_, row) => `'step-${row}' ; ${words(13)} ; ${words(18)}`);
  let text = `# Page ${index}\n\n${marked(table('Step ; Meaning ; Proof', ...rows), index)}`;
  for (let section = 1; text.length < 12_000; section += 1) {
    text += `\n## Part ${section}\n\n${words(45)} \`${words(1)}\` **${words(2)}** ${words(35)}.\n\n- ${words(8)}\n- ${words(8)}\n- ${words(8)}\n`;
  }
  return text;
}

function pages(count, marked) {
  return Object.fromEntries(
    Array.from({ length: count }, (_, index) => [`docs/p${index}.md`, page(index, marked)]),
  );
}

export function library(count) {
  const files = pages(count, (rows, index) => `<!-- normark table: Step${index} -->\n${rows}`);
  return scratch({ 'normark.yaml': PACKED, ...files }).generated();
}

const SNIPPET = 'export const STEPS = [1, 2, 3];\n';

/** The same pages for other drift checkers, each with one embedded file in place of the declaration. */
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
};

export function peerLibrary(count, { marked }) {
  const files = pages(count, marked);
  return { folder: scratch({ 'snippet.ts': SNIPPET, ...files }), paths: Object.keys(files) };
}
