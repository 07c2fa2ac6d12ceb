import { isDeepStrictEqual } from 'node:util';
import { modify } from 'jsonc-parser';
import { isMap, isScalar, isSeq, parseDocument, stringify, type YAMLSeq } from 'yaml';
import { readData } from '../../data/read.js';
import { fileSource, isList, isMapping, type Mapping, type Value } from '../../data/source.js';
import { type Edit, splice } from '../../emit/splice.js';

/** The edits that add entries to `define` and touch nothing else. Undefined if the file's form allows none. */
export function editsAdding(file: string, text: string, entries: readonly Mapping[]): Edit[] | undefined {
  const [before, isManifest] = [settingsIn(file, text), file === 'package.json'];
  const define = [...(isList(before?.define) ? before.define : []), ...entries];
  const edits = isManifest ? editManifest(text, define) : [editYaml(text, entries)];
  // YAML has many forms, so the result is read back before it is trusted.
  return isDeepStrictEqual(settingsIn(file, splice(text, edits)), { ...before, define }) ? edits : undefined;
}

function settingsIn(file: string, text: string): Mapping | undefined {
  const read = readData(fileSource(file, text));
  const whole = 'value' in read ? read.value : undefined;
  const settings = file === 'package.json' && isMapping(whole) ? whole.normark : whole;
  return isMapping(settings) ? settings : undefined;
}

function editManifest(text: string, define: readonly Value[]): Edit[] {
  const indent = /^[ \t]+/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length, eol: '\n' };
  return modify(text, ['normark', 'define'], define, { formattingOptions }).map(
    ({ offset, length, content }) => ({ range: [offset, offset + length], text: content }),
  );
}

export function blockEntries(entries: readonly Mapping[], indent = '  '): string {
  const lines = entries.flatMap((entry) =>
    Object.entries(entry).map(
      ([key, value], index) => `${indent}${index === 0 ? '-' : ' '} ${key}: ${flow(value)}\n`,
    ),
  );
  return lines.join('');
}

function flow(value: Value): string {
  return stringify(value, { collectionStyle: 'flow', lineWidth: 0, blockQuote: false }).trim();
}

function insert(offset: number, text: string): Edit {
  return { range: [offset, offset], text };
}

/** Adds lines below the one that ends at or after `offset`. */
function below(text: string, offset: number, lines: string): Edit {
  const end = text.indexOf('\n', Math.max(0, offset - 1));
  return end < 0 ? insert(text.length, text === '' ? lines : `\n${lines}`) : insert(end + 1, lines);
}

/** JSON is YAML too, and a file that is written as JSON stays so. */
function inline(entries: readonly Mapping[]): string {
  return entries.map((entry) => JSON.stringify(entry)).join(', ');
}

function editYaml(text: string, entries: readonly Mapping[]): Edit {
  const root = parseDocument(text).contents;
  const list = isMap(root)
    ? root.items.find(({ key }) => isScalar(key) && key.value === 'define')?.value
    : undefined;
  if (isSeq(list)) return extendList(text, list, entries);
  if (isScalar(list) && list.source === '') return below(text, list.range[0], blockEntries(entries));
  if (isScalar(list)) return { range: [list.range[0], list.range[1]], text: `[${inline(entries)}]` };
  if (!isMap(root) || !root.flow) return below(text, text.length, `define:\n${blockEntries(entries)}`);
  return insert(root.range[0] + 1, `"define": [${inline(entries)}]${root.items.length > 0 ? ',' : ''}`);
}

function extendList(
  text: string,
  { items, range: [start], flow: isFlow }: YAMLSeq.Parsed,
  entries: readonly Mapping[],
): Edit {
  const end = items.at(-1)?.range[1];
  if (end === undefined) return insert(start + 1, inline(entries));
  if (isFlow) return insert(end, `, ${inline(entries)}`);
  return below(text, end, blockEntries(entries, ' '.repeat(start - text.lastIndexOf('\n', start) - 1)));
}
