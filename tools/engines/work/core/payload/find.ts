import { locator, readData } from '../../../../data/read.js';
import { type DataSource, isMapping, type Mapping } from '../../../../data/source.js';
import { type Finding, finding, wholeFile } from '../../../../diagnostics/diagnostic.js';
import type { Issue } from '../export/issue.js';
import { isReceiptBlock } from '../receipts/comment.js';
import type { Rules } from '../rules/rules.js';
import { type BodyBlock, headingsIn, scanBody } from './blocks.js';
import { readForm } from './form.js';
import { salvagePayload } from './salvage.js';
import type { PayloadSearch } from './written.js';

const LANGUAGE = /^(?:front matter$|$|(?:jsonc?|ya?ml)(?:\s|$))/;
const OBJECTIVE_KEY = /(?:^|[{,])\s*["']?objective["']?\s*:/im;
/** In a block that does not parse, a mention deep inside is not enough to take it for the payload. */
const TOP_OBJECTIVE_KEY = /^(?:objective|\s*\{?\s*["']objective["'])\s*:|^\s*\{.*"objective"\s*:/im;

/** Findings name the issue as their file, and count lines in its body. */
export function findPayload(id: string, issue: Issue, rules: Rules, defaults: Mapping = {}): PayloadSearch {
  if (issue.payload !== undefined)
    return { found: [{ value: issue.payload, locate: () => wholeFile(id) }], findings: [] };
  const { blocks, prose } = scanBody(issue.body);
  const readings = blocks.map((block) => readBlock(id, block)).filter((reading) => reading !== undefined);
  if (readings.length > 1) return ambiguous(id, readings);
  return (
    readings[0] ??
    readForm(id, issue.body, headingsIn(prose), rules, defaults) ?? { found: [], findings: [missing(id)] }
  );
}

type BlockReading = PayloadSearch & { readonly line: number };

function ambiguous(id: string, readings: readonly BlockReading[]): PayloadSearch {
  const message = `${id} has ${readings.length} payloads, at lines ${readings.map(({ line }) => line).join(' and ')}`;
  const place = { ...wholeFile(id), line: readings[1]?.line ?? 1 };
  return {
    found: readings.flatMap(({ found }) => found),
    findings: [finding('payload-ambiguous', place, message, 'keep one, and quote the others with `>`.')],
  };
}

function readBlock(id: string, { info, text, line, indents }: BodyBlock): BlockReading | undefined {
  if (!LANGUAGE.test(info) || isReceiptBlock(info) || !OBJECTIVE_KEY.test(text)) return undefined;
  const source: DataSource = {
    file: id,
    format: info.startsWith('json') ? 'json' : 'yaml',
    text,
    line,
    indents,
  };
  const reading = readData(source);
  if ('findings' in reading) return salvage(source, reading.findings);
  const { value } = reading;
  const isPayload = isMapping(value) && Object.keys(value).some((key) => key.toLowerCase() === 'objective');
  return isPayload ? { found: [{ value, locate: locator(source) }], findings: [], line } : undefined;
}

function salvage(source: DataSource, findings: readonly Finding[]): BlockReading | undefined {
  if (!TOP_OBJECTIVE_KEY.test(source.text)) return undefined;
  const value = findings.some(({ code }) => code === 'limit-exceeded') ? null : salvagePayload(source);
  return { found: [{ value, locate: () => wholeFile(source.file) }], findings, line: source.line };
}

function missing(id: string): Finding {
  const help = 'add one; `normark work draft ID` prints a block to paste.';
  return finding('payload-missing', wholeFile(id), `${id} has no payload`, help);
}
