import type { WorkReceipt } from '../../../../../generated/spec/receipts.schemas.js';
import { validate } from '../../../../compile/schema/validate.js';
import { readData } from '../../../../data/read.js';
import { fileSource, isMapping } from '../../../../data/source.js';
import { hashOf } from '../hash.js';
import { builtInRules } from '../rules/built-in.js';
import { definitionOf } from '../rules/rules.js';

export type Receipt = Omit<WorkReceipt, 'evidence'> & { readonly evidence: Readonly<Record<string, string>> };

const VERSION = 1;

export function seal(fields: Omit<Receipt, 'version' | 'id'>): Receipt {
  return { version: VERSION, id: hashOf({ version: VERSION, ...fields }), ...fields };
}

/** `fault` continues the sentence "the receipt …". */
export function readReceipt(text: string): { readonly receipt: Receipt } | { readonly fault: string } {
  const reading = readData(fileSource('receipt.json', text));
  if ('findings' in reading || !isMapping(reading.value)) return { fault: 'is not a JSON object' };
  const { id, ...fields } = reading.value;
  if (fields.version !== VERSION) return { fault: `is not of version ${VERSION}, which this release reads` };
  if (id !== hashOf(fields)) return { fault: 'does not match its `id`, so it was changed' };
  const { model } = builtInRules();
  const [violation] = validate(reading.value, definitionOf(model, 'WorkReceipt', 'schema'), model);
  if (violation) return { fault: `is malformed: ${violation.message}` };
  if (
    !isMapping(fields.evidence) ||
    Object.values(fields.evidence).some((value) => typeof value !== 'string')
  )
    return { fault: 'has evidence that is not text' };
  return { receipt: reading.value as Receipt };
}

export function stateAfter({ states }: Receipt): string {
  return states.at(-1) ?? '';
}

export function isTransfer({ action, gates }: Receipt): boolean {
  return action === 'renew' && gates.includes('ownership-transfer');
}

/** The lines of evidence that the engine recorded by itself. */
export function recordedIn({ evidence, given }: Receipt, key: 'serial_groups' | 'settles'): string[] {
  return given.includes(key) ? [] : (evidence[key]?.split('\n') ?? []);
}

/** What an approval records as `settles` if it settles nothing. One that records nothing is from the first release. */
export const NO_SUBJECT = 'nothing';

export function subjectsIn(approval: Receipt): string[] {
  return recordedIn(approval, 'settles').filter((subject) => subject !== NO_SUBJECT);
}

export function fileNameOf({ number, action, id }: Receipt): string {
  return `${number}-${action}-${id}.json`;
}

/** What can still be told of a receipt that cannot be read. Its name and its text may disagree. */
export function salvage(file: string, text: string): { id?: string; numbers: number[]; isApproval: boolean } {
  const [, named, action] = /(?:^|\/)(\d+)-([a-z]+)-[^/]*$/.exec(file) ?? [];
  const written = /"number":\s*(\d+)\s*,/.exec(text)?.[1];
  return {
    id: /"id":\s*"(\w+)"/.exec(text)?.[1],
    numbers: [...new Set([named, written].flatMap((digits) => (digits ? Number(digits) : [])))],
    isApproval: (action ?? /"action":\s*"(\w+)"/.exec(text)?.[1]) === 'approve',
  };
}
