import {
  LSPErrorCodes,
  type Range,
  ResponseError,
  type TextEdit,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import type { Finding } from '../../diagnostics/diagnostic.js';
import { cite, count, quote } from '../../diagnostics/wording.js';
import type { FileEdits } from '../../project/rename/edits.js';
import { planRename, type RenamePlan } from '../../project/rename/plan.js';
import { spellingOf } from '../../project/rename/target.js';
import type { Analysis } from '../analysis.js';
import type { Cursor } from '../cursor.js';
import { lineBreakOf } from './actions.js';
import { nameAt } from './names.js';

const MOST_LISTED = 5;

export async function prepareRename(cursor: Cursor): Promise<{ range: Range; placeholder: string } | null> {
  const named = await nameAt(cursor);
  if (!named) return null;
  const { occurrence } = named;
  return { range: cursor.analysis.locationOf(occurrence.place).range, placeholder: spellingOf(occurrence) };
}

/** The edits of `normark rename`, for the editor to make. `tell` gets what is left for the user to do. */
export async function rename(
  cursor: Cursor,
  newName: string,
  tell: (message: string) => void,
): Promise<WorkspaceEdit | null> {
  const named = await nameAt(cursor);
  if (!named) return null;
  const { analysis } = cursor;
  // With an unknown key in the configuration, a whole section of uses may have gone unread.
  const faults = analysis.diagnostics.filter(({ code }) => code === 'config-invalid');
  if (faults.length > 0) throw refusalOf(faults);
  const plan = await planRename(named.project, named.occurrence, newName, analysis.store);
  if ('findings' in plan) throw refusalOf(plan.findings);
  const leftovers = describeLeftovers(plan.value);
  if (leftovers !== '') tell(leftovers);
  return { changes: Object.fromEntries(plan.value.files.map((file) => changesOf(file, analysis))) };
}

function changesOf({ file, before, edits }: FileEdits, { locationOf }: Analysis): [uri: string, TextEdit[]] {
  const locate = (point: { line: number; column: number }) => locationOf({ file, ...point, length: 0 });
  const changes = edits.map(({ start, end, text }) => ({
    range: { start: locate(start).range.start, end: locate(end).range.start },
    newText: text.replaceAll('\n', lineBreakOf(before)),
  }));
  return [locate({ line: 1, column: 1 }).uri, changes];
}

function refusalOf(findings: readonly Finding[]): ResponseError {
  const reasons = findings
    .slice(0, MOST_LISTED)
    .map((one) => `${one.file === '' ? '' : `${cite(one)}: `}${one.message}; ${one.help}`);
  return new ResponseError(LSPErrorCodes.RequestFailed, `Nothing was renamed. ${reasons.join('\n')}`);
}

function describeLeftovers({ mentions, generatedNames }: RenamePlan): string {
  const listed = (items: readonly string[]): string =>
    items.slice(0, MOST_LISTED).join(', ') + (items.length > MOST_LISTED ? ', …' : '');
  const places = listed([...new Set(mentions.map(cite))]);
  const names = listed(generatedNames.map(({ from, to }) => `${quote(from)} to ${quote(to)}`));
  return [
    ...(places === ''
      ? []
      : [`normark left ${count(mentions.length, 'mention')} in prose or code: ${places}.`]),
    ...(names === '' ? [] : [`\`normark generate\` will rename ${names}.`]),
  ].join(' ');
}
