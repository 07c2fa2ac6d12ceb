import type { Root } from 'mdast';
import { locator, readData } from '../data/read.js';
import { type DataSource, isMapping, type Mapping } from '../data/source.js';
import { finding, wholeFile } from '../diagnostics/diagnostic.js';
import type { Document } from './document.js';
import { type Page, rangeOf } from './position.js';

type FrontMatter = Pick<Document, 'title' | 'description' | 'corpusVisible' | 'bodyStart' | 'findings'>;

const VISIBILITY_KEY = /corpus[-_ ]?visible/i;

/** Front matter belongs to other tools, so its faults count only where they could hide `corpus_visible`. */
export function readFrontMatter({ file, text }: Page, root: Root): FrontMatter {
  const [node] = root.children;
  if (node?.type !== 'yaml') return { bodyStart: 0, findings: findDisplaced(file, text) };
  const bodyStart = Math.min(text.length, rangeOf(node)[1] + 1);
  const source: DataSource = { file, format: 'yaml', text: node.value, line: 2, indents: [] };
  const reading = readData(source);
  if ('findings' in reading)
    return { bodyStart, findings: VISIBILITY_KEY.test(node.value) ? reading.findings : [] };
  if (!isMapping(reading.value)) return { bodyStart, findings: [] };
  const { title, description } = reading.value;
  return {
    bodyStart,
    ...(typeof title === 'string' && { title }),
    ...(typeof description === 'string' && { description }),
    ...readVisibility(reading.value, source),
  };
}

function readVisibility(
  fields: Mapping,
  source: DataSource,
): Pick<FrontMatter, 'corpusVisible' | 'findings'> {
  const key = Object.keys(fields).find((name) => VISIBILITY_KEY.exec(name)?.[0] === name);
  if (key === undefined) return { findings: [] };
  const place = locator(source)([key]);
  const word = String(fields[key]).toLowerCase();
  if (!['true', 'yes', 'false', 'no'].includes(word)) {
    const message = '`corpus_visible` is neither true nor false';
    return { findings: [finding('value-ambiguous', place, message, 'write `true` or `false`.')] };
  }
  return { corpusVisible: { value: word === 'true' || word === 'yes', span: place }, findings: [] };
}

function findDisplaced(file: string, text: string): FrontMatter['findings'] {
  const start = text
    .slice(0, 4000)
    .replace(/<!--[\s\S]*?-->/g, '')
    .trimStart();
  if (!start.startsWith('---') || !VISIBILITY_KEY.test(start.split(/^---/m)[1] ?? '')) return [];
  const help = 'front matter starts on the first line, and ends with `---`; put comments below it.';
  return [finding('syntax-invalid', wholeFile(file), '`corpus_visible` is not in front matter', help)];
}
