import { readData } from '../../../../data/read.js';
import { isList, isMapping, type Mapping, type Value } from '../../../../data/source.js';
import { type Finding, finding, type Result, wholeFile } from '../../../../diagnostics/diagnostic.js';
import { quote } from '../../../../diagnostics/wording.js';

const STRINGS_AND_BRACKETS = /"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{}]/g;

export function invalidExport(file: string, message: string, help: string): Finding {
  return finding('export-invalid', wholeFile(file), message, help);
}

export function parseRecords(file: string, text: string): Result<readonly Mapping[]> {
  const parsed = parseValues(file, text);
  return 'findings' in parsed ? parsed : recordsIn(file, parsed.value);
}

/** One JSON value, or a list of those that stand one after another, as `gh` prints pages. */
export function parseValues(file: string, text: string): Result<Value> {
  if (text.trim() === '')
    return {
      findings: [
        invalidExport(file, `${file} is empty`, 'check that the export succeeded: even no issues give `[]`.'),
      ],
    };
  const whole = parse(text);
  if (whole !== undefined) return { value: whole };
  const values: Value[] = [];
  let start = 0;
  for (const end of topLevelEnds(text)) {
    const piece = text.slice(start, end);
    const value = piece.trim() === '' ? [] : parse(piece);
    if (value === undefined) return { findings: [syntaxFault(file, text, start, end)] };
    values.push(value);
    start = end;
  }
  return { value: values };
}

export function recordsIn(file: string, value: Value): Result<readonly Mapping[]> {
  const pages = [value].flat(3) as readonly Value[];
  // The search API wraps each page.
  const records = pages.flatMap((page) => (isMapping(page) && isList(page.items) ? page.items : [page]));
  const failure = records.find(
    (record) => isMapping(record) && !('number' in record) && (record.message ?? record.errors),
  );
  if (isMapping(failure)) {
    const said = quote(
      typeof failure.message === 'string' ? failure.message : JSON.stringify(failure.errors),
    );
    return {
      findings: [invalidExport(file, `${file} holds an error from GitHub: ${said}`, 'export it again.')],
    };
  }
  if (records.every(isMapping)) return { value: records as Mapping[] };
  return {
    findings: [invalidExport(file, `${file} is not a list of objects`, 'give it the JSON that `gh` prints.')],
  };
}

function parse(text: string): Value | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function* topLevelEnds(text: string): Generator<number> {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(STRINGS_AND_BRACKETS)) {
    if (token.startsWith('"')) continue;
    depth += '[{'.includes(token) ? 1 : -1;
    if (depth === 0) yield index + 1;
  }
  yield text.length;
}

function syntaxFault(file: string, text: string, start: number, end: number): Finding {
  const line = text.slice(0, start).split('\n').length;
  const reading = readData({ file, format: 'json', text: text.slice(start, end), line, indents: [] });
  const fault = 'findings' in reading ? reading.findings.at(-1) : undefined;
  const help = 'it may have been cut short. Export it again, with `--json`.';
  return finding(
    'export-invalid',
    fault ?? wholeFile(file),
    `${file} is ${fault?.message ?? 'not valid JSON'}`,
    help,
  );
}
