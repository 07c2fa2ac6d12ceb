import { isList, type Mapping, type Value } from '../../../../data/source.js';
import type { Backlog } from '../backlog/backlog.js';
import type { Item } from '../backlog/item.js';
import { progressOf } from '../backlog/targets.js';
import { mappingOf } from '../export/fields.js';
import { type IssueReference, readReference } from '../export/reference.js';
import { mayBeBlank } from '../payload/template.js';
import { pathsIn } from './paths.js';
import { criteriaIn, dependenciesIn, parentIn, proseOf } from './prose.js';
import { unwrap } from './sections.js';

/** A payload to paste. It counts for nothing until it is in the issue. */
export interface PayloadDraft {
  readonly id: string;
  /** Without the fields that `work.defaults` gives. */
  readonly payload: Mapping;
  /** The required fields that neither the issue nor the defaults give. */
  readonly missing: readonly string[];
}

export interface NearlyReady extends Omit<PayloadDraft, 'payload'> {
  readonly title: string;
}

const MOST_NEARLY_READY = 5;

export function draftOf(item: Item, backlog: Backlog): PayloadDraft {
  const { rules, defaults = {} } = backlog;
  const found = fieldsIn(item, backlog);
  const payload: Record<string, Value> = {};
  const missing: string[] = [];
  for (const field of rules.payload.fields) {
    const [{ name, required, type }, value] = [field, found[field.name]];
    const needsRationale = name === 'standalone_rationale' && !found.parent_issue && !defaults.parent_issue;
    if (value !== undefined) payload[name] = value;
    else if (name in defaults || !(required || needsRationale)) continue;
    else if (!needsRationale && mayBeBlank(field, rules)) payload[name] = type.kind === 'list' ? [] : null;
    else missing.push(name);
  }
  return { id: item.id, payload, missing };
}

/** Of the open issues with no payload, those whose text gives a scope or criteria: first what lacks least, then what waits for nothing. */
export function nearestToReady(backlog: Backlog): NearlyReady[] {
  return [...backlog.items.values()]
    .filter(({ isOpen, faults }) => isOpen && faults[0]?.code === 'payload-missing')
    .map((item) => ({ item, ...draftOf(item, backlog) }))
    .filter(({ payload }) => 'allowed_files_or_domains' in payload || 'acceptance_criteria' in payload)
    .map((draft) => ({ ...draft, waits: Number(isWaiting(draft.item, draft.payload, backlog)) }))
    .sort((left, right) => left.missing.length - right.missing.length || left.waits - right.waits)
    .slice(0, MOST_NEARLY_READY)
    .map(({ id, item, missing }) => ({ id, title: item.issue.title, missing }));
}

function isWaiting({ issue }: Item, { dependencies }: Mapping, backlog: Backlog): boolean {
  const drafted = (isList(dependencies) ? dependencies : []).flatMap(
    (one) => readReference(mappingOf(one).ref) ?? [],
  );
  return (
    issue.openChildren.length > 0 ||
    [...issue.blockedBy, ...drafted].some((target) => progressOf(backlog, target, issue) !== 'complete')
  );
}

/** Only what the issue itself says. */
function fieldsIn({ id, issue }: Item, { source, defaults }: Backlog): Record<string, Value | undefined> {
  const prose = unwrap(proseOf(issue.body));
  const idOf = (target: IssueReference): string => source.naming.idOf(target, issue);
  const some = (values: readonly Value[]): Value | undefined => (values.length > 0 ? values : undefined);
  const awaited = new Set(dependenciesIn(issue.body).map(({ target }) => idOf(target)));
  const dependencies = [...awaited].flatMap((ref) => (ref === id ? [] : { kind: 'blocking', ref }));
  const usual = defaults?.dependencies;
  const parent = issue.parent ?? parentIn(prose);
  return {
    objective: issue.title.trim() || undefined,
    parent_issue: parent && idOf(parent),
    dependencies: dependencies.length > 0 ? [...dependencies, ...(isList(usual) ? usual : [])] : undefined,
    allowed_files_or_domains: some(pathsIn([{ text: issue.title, line: 0 }, ...prose])),
    acceptance_criteria: some(criteriaIn(prose)),
  };
}
