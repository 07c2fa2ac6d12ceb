import { type Finding, finding, type Result, wholeFile } from '../../../../diagnostics/diagnostic.js';
import { quote } from '../../../../diagnostics/wording.js';
import type { IssueExport } from '../export/export.js';
import { readReference } from '../export/reference.js';
import type { Instant } from '../lease.js';
import { listIds } from '../names.js';
import { gatherReceipts, type StoredReceipt } from '../receipts/gather.js';
import { type History, NO_HISTORY, replay } from '../receipts/replay.js';
import { type Item, type ItemSettings, readItem } from './item.js';

/** All that the engine is told. It reads nothing by itself, not even the clock. */
export interface WorkInputs extends ItemSettings {
  readonly source: IssueExport;
  readonly receipts: readonly StoredReceipt[];
  readonly now: Instant;
  /** The repository's labels, if they are known. */
  readonly labels?: readonly string[];
}

export interface Backlog extends WorkInputs {
  /** In the order of the export's issues. A pull request is never an item. */
  readonly items: ReadonlyMap<string, Item>;
  /** Of items that have receipts, but are not in the export. */
  readonly absent: ReadonlyMap<string, History>;
  /** Damaged receipts that could be about any item. */
  readonly strays: readonly Finding[];
}

export function readBacklog(inputs: WorkInputs): Backlog {
  const { source, receipts, people, rules } = inputs;
  const { dossiers, strays } = gatherReceipts(source, receipts, people, rules);
  const histories = new Map([...dossiers].map(([id, dossier]) => [id, replay(id, dossier, rules)]));
  const items = new Map<string, Item>();
  source.issues.forEach((issue, id) => {
    if (!issue.isPullRequest) items.set(id, readItem(id, issue, histories.get(id) ?? NO_HISTORY, inputs));
  });
  return {
    ...inputs,
    items,
    strays,
    absent: new Map([...histories].filter(([id]) => !source.issues.has(id))),
  };
}

/** The ids that an id from the command line could mean. */
export function idsFor({ source }: WorkInputs, typed: string): string[] {
  const reference = readReference(typed);
  return reference ? source.naming.candidatesFor(reference) : [];
}

export function findItem(backlog: Backlog, typed: string): Result<Item> {
  const unknown = (message: string, help: string) => ({
    findings: [finding('item-unknown', wholeFile(''), message, help)],
  });
  const ids = idsFor(backlog, typed);
  const [id, other] = ids;
  if (id === undefined)
    return unknown(`${quote(typed)} names no issue`, 'write `12`, `owner/repo#12` or a URL.');
  if (other !== undefined)
    return unknown(`${quote(typed)} could be ${listIds(ids)}`, 'name its repository too.');
  const item = backlog.items.get(id);
  if (item) return { value: item };
  return backlog.source.issues.has(id)
    ? unknown(`${id} is a pull request, not a work item`, 'name its issue.')
    : unknown(
        `${id} is not in the export`,
        'export the issues with `--state all`, and a `--limit` that covers them.',
      );
}
