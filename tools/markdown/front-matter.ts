import type { Root, RootContent } from 'mdast';
import { parse as parseToml, type TomlError } from 'smol-toml';
import { readData } from '../data/read.js';
import { isMapping, type Mapping, placeOfRange, type SourceText, type Value } from '../data/source.js';
import { type Finding, finding, type Place, type Result, wholeFile } from '../diagnostics/diagnostic.js';
import type { Document } from './document.js';
import { VISIBILITY_KEY } from './mentions.js';
import { type Page, rangeOf, spanOf } from './position.js';

type FrontMatter = Pick<Document, 'title' | 'description' | 'corpusVisible' | 'bodyStart' | 'findings'>;

const VISIBILITY_ENTRY = new RegExp(
  String.raw`(?:^[ \t]*|^[^#\n]*[{,.] *)["']?${VISIBILITY_KEY.source}["']? *[:=] *([^\s,}]*)`,
  'dim',
);
/** Another key follows it, so its value does not go on. */
const PLAIN_ENTRY =
  /^(?:\w*title|description): +(?:"[^"\\\n]*"|'[^'\n]*'|(?!(?:true|false|null) *$)\p{L}[^#\n]*) *\n+(?![ \t\n])/gimu;
const LINE_ENTRY = /^["']?([\w-]+)["']? *:[ \t]*(["']?)(.*?)\2[ \t]*$/gm;

const STRAY_REFUSAL = new RegExp(
  String.raw`(?:^|[{,]|<!--|\/\*)[ \t-]*["']?${VISIBILITY_KEY.source}["']? *[:=] *["']?(?:false|no)\b`,
  'im',
);
const SETTING_HOLDERS = new Set(['yaml', 'paragraph', 'heading', 'html', 'mdxjsEsm', 'mdxFlowExpression']);

export function readFrontMatter(page: Page, root: Root): FrontMatter {
  const read = readFirstBlock(page, root);
  if (read.findings.length > 0 || read.corpusVisible?.value === false || !VISIBILITY_KEY.test(page.text))
    return read;
  const stray = root.children.find((node) => holdsRefusal(page.text, node));
  if (!stray) return read;
  const place = { file: page.file, ...spanOf(page.text, stray) };
  const help =
    'write `corpus_visible: false` once, between `---` lines at the top; if this is an example, fence it.';
  return {
    ...read,
    findings: [
      finding('syntax-invalid', place, '`corpus_visible` has no effect as it is written here', help),
    ],
  };
}

/** A page that asks to stay out of packs in a way that is not read, as in JSON or a comment, must not get into one. */
function holdsRefusal(text: string, node: RootContent): boolean {
  if (!SETTING_HOLDERS.has(node.type)) return false;
  const withoutExamples = text.slice(...rangeOf(node)).replace(/(`+)[^`]+\1|^ *#.*/gm, '');
  return STRAY_REFUSAL.test(withoutExamples);
}

/** Front matter belongs to other tools, so its faults count only where they could hide `corpus_visible`. */
function readFirstBlock({ file, text }: Page, root: Root): FrontMatter {
  const [node] = root.children;
  if (node?.type !== 'yaml' && node?.type !== 'toml')
    return { bodyStart: 0, findings: findDisplaced(file, text) };
  const [, end] = rangeOf(node);
  const bodyStart = Math.min(text.length, end + 1);
  const content = text.slice(text.indexOf('\n') + 1, text.lastIndexOf('\n', end - 1) + 1);
  const mentionsVisibility = VISIBILITY_KEY.test(content);

  const source: SourceText = { file, text: content, line: 2, indents: [] };
  const reading = node.type === 'toml' ? readToml(source) : readYaml(source);
  // Cursor writes `globs: *.ts`, which is not YAML, and reads it line by line.
  if ('findings' in reading && mentionsVisibility && !/\.mdc$/i.test(file))
    return { bodyStart, findings: reading.findings };
  const fields = 'findings' in reading ? readLines(content) : reading.value;
  if (!isMapping(fields)) return { bodyStart, findings: [] };
  const { title, description } = fields;
  return {
    bodyStart,
    ...(typeof title === 'string' && { title }),
    ...(typeof description === 'string' && { description }),
    ...readVisibility(fields, source),
  };
}

/** The parser would cost more than the rest of the page, and most titles and descriptions are one plain line. */
function readYaml(source: SourceText): Result<Value> {
  const isPlain = !/title|description|visible/i.test(source.text.replace(PLAIN_ENTRY, ''));
  return isPlain ? { value: readLines(source.text) } : readData({ ...source, format: 'yaml' });
}

function readToml({ file, text, line }: SourceText): Result<Value> {
  try {
    return { value: parseToml(text) as Value };
  } catch (error) {
    const { message, line: row = 1, column = 1 } = error as TomlError;
    const place = { file, line: line + row - 1, column, length: 1 };
    return {
      findings: [finding('syntax-invalid', place, message.replace(/\n.*/s, ''), 'correct the TOML.')],
    };
  }
}

function readLines(text: string): Mapping {
  const entries = Array.from(text.matchAll(LINE_ENTRY), ([, key, , value = '']) => [key, value]);
  return Object.fromEntries(entries.filter(([, value]) => !/^(?:[>|][-+]?)?$/.test(value ?? '')));
}

function readVisibility(
  fields: Mapping,
  source: SourceText,
): Pick<FrontMatter, 'corpusVisible' | 'findings'> {
  const key = Object.keys(fields).find((name) => VISIBILITY_KEY.exec(name)?.[0] === name);
  const range = VISIBILITY_ENTRY.exec(source.text)?.indices?.[1];
  if (key === undefined && !range) return { findings: [] };
  const place: Place = placeOfRange(source, range ?? [0, 1]);
  const fault = (message: string, help: string) => ({
    findings: [finding('value-ambiguous', place, message, help)],
  });
  if (key === undefined)
    return fault(
      '`corpus_visible` is not a key of the front matter itself',
      'move it to the top, with no indentation.',
    );
  const word = String(fields[key]).replace(/ +#.*/, '').toLowerCase();
  if (!['true', 'yes', 'false', 'no'].includes(word))
    return fault('`corpus_visible` is neither true nor false', 'write `true` or `false`.');
  return { corpusVisible: { value: word === 'true' || word === 'yes', span: place }, findings: [] };
}

function findDisplaced(file: string, text: string): Finding[] {
  const start = text.slice(0, 4000);
  if (!VISIBILITY_KEY.test(start)) return [];
  const [before, content = ''] = start
    .replace(/<!--[\s\S]*?-->|\{\/\*[\s\S]*?\*\/\}/g, '')
    .trimStart()
    .split(/^(?:---|\+\+\+)/m);
  if (before !== '' || !VISIBILITY_KEY.test(content)) return [];
  const help = 'front matter starts on the first line, and ends with `---` or `+++`; put comments below it.';
  return [finding('syntax-invalid', wholeFile(file), '`corpus_visible` is not in front matter', help)];
}
