import { isMapping, type Mapping } from '../../../data/source.js';
import type { Result } from '../../../diagnostics/diagnostic.js';
import { type Decision, refuse } from '../core/acts/conclude.js';
import { type Act, decide } from '../core/acts/decide.js';
import { findItem } from '../core/backlog/backlog.js';
import type { Item } from '../core/backlog/item.js';
import { readExport } from '../core/export/export.js';
import { referenceOf } from '../core/export/fields.js';
import { readPullRequests } from '../core/export/pull-requests.js';
import type { Instant } from '../core/lease.js';
import { type Planning, planningOf } from '../core/plan/planning.js';
import { type StoredReceipt, storedFormOf } from '../core/receipts/gather.js';
import type { Rules } from '../core/rules/rules.js';
import type { WorkCase, WorkStep } from './schema.js';

const CHECKOUT = { branch: 'work', commit: 'base', worktree: 'worktree' };

/** Plays a case's steps through the engine, with its issues, receipts and clock in memory. */
export class CasePlayer {
  readonly #case: WorkCase;
  readonly #rules: Rules;
  readonly #receipts: StoredReceipt[] = [];
  #records: readonly Mapping[];
  #now: Instant;

  constructor(workCase: WorkCase, rules: Rules) {
    [this.#case, this.#rules, this.#now] = [workCase, rules, workCase.now];
    this.#records = workCase.work.map((record) => ({
      state: 'open',
      stateReason: '',
      ...record,
      ...(!('body' in record) && { payload: withDefaults(workCase.payload, record) }),
    }));
  }

  plan(): Result<Planning> {
    const source = readExport('`work`', this.#records);
    if ('findings' in source) return source;
    const { labels, owners, trusted } = this.#case;
    const inputs = {
      receipts: this.#receipts,
      rules: this.#rules,
      now: this.#now,
      people: { owners, trusted },
    };
    return { value: planningOf({ ...inputs, labels, source: source.value }) };
  }

  perform(step: WorkStep): Result<Decision> {
    this.#now = step.now ?? this.#now;
    const planning = this.plan();
    if ('findings' in planning) return planning;
    const item = findItem(planning.value, step.do[1] ?? '');
    if ('findings' in item) return item;
    if (step.do[0] === 'edit') return { value: this.#edit(item.value, step) };
    const act = actOf(step);
    if ('findings' in act) return act;
    const evidence = Array.isArray(step.evidence)
      ? step.evidence.map((key) => [key, standInFor(key, step)] as const)
      : Object.entries(step.evidence);
    const request = { actor: step.as, evidence, checkout: step.checkout ? CHECKOUT : {} };
    const decision = decide(planning.value, item.value, act.value, request);
    if (decision.receipt) this.#receipts.push(storedFormOf(decision.receipt));
    return { value: decision };
  }

  #edit({ issue, payload }: Item, step: WorkStep): Decision {
    this.#records = this.#records.map((record) => {
      const { number, repository } = referenceOf(record) ?? {};
      const isEdited = number === issue.number && repository === issue.repository;
      return isEdited
        ? { ...record, ...step.issue, payload: { ...payload?.fields, ...step.payload } }
        : record;
    });
    return refuse();
  }
}

/** A case that lists only keys means text that sets off no gate. */
function standInFor(key: string, step: WorkStep): string {
  if (key === 'required_actor') return step.as;
  return key === 'touched_scope' ? 'unchanged' : 'given';
}

function withDefaults(defaults: Mapping, { payload = {} }: Mapping): Mapping[string] {
  return isMapping(payload) ? { ...defaults, ...payload } : payload;
}

function actOf({ do: [action, , name = ''], prs, residue }: WorkStep): Result<Act> {
  if (action === 'move') return { value: { action, state: name } };
  if (action === 'approve') return { value: { action, gate: name } };
  if (action === 'claim' || action === 'renew' || action === 'release') return { value: { action } };
  const pullRequests = prs && readPullRequests('`prs`', prs);
  if (pullRequests && 'findings' in pullRequests) return pullRequests;
  const named = residue && { path: CHECKOUT.worktree, hash: CHECKOUT.worktree, listResidue: () => residue };
  return { value: { action: 'recover', pullRequests: pullRequests?.value, named, others: [] } };
}
