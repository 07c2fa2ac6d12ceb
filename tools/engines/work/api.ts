import type { Brief } from './core/explain/brief.js';
import type { Why } from './core/explain/why.js';
import type { Templates } from './core/payload/template.js';
import type { WorkPlan } from './core/plan/plan.js';
import type { Answer, BacklogOptions, ItemOptions, RulesOptions } from './io/options.js';
import type { LintReport } from './io/questions.js';

export type { WorkPayload as Payload } from '../../../generated/spec/work-payload.schemas.js';
export type { PlanEntry } from './core/plan/plan.js';

const engine = () => import('./io/questions.js');

/** Puts every issue in one list. It is `ok` whenever a plan was made, even if `lint` would fail. */
export async function plan(options: BacklogOptions): Promise<Answer<WorkPlan>> {
  return (await engine()).runPlan(options);
}

/** The faults in payloads, labels, dependencies and claims. With `strict`, a warning fails too. */
export async function lint(options: BacklogOptions & { readonly strict?: boolean }): Promise<LintReport> {
  return (await engine()).runLint(options);
}

/** Every reason that holds for one item, each with its rule. */
export async function why(options: ItemOptions): Promise<Answer<Why>> {
  return (await engine()).runWhy(options);
}

/** What an agent needs to work on one item. */
export async function brief(options: ItemOptions): Promise<Answer<Brief>> {
  return (await engine()).runBrief(options);
}

/** An issue form and a Markdown issue template for the payload. */
export async function template(options: RulesOptions = {}): Promise<Answer<Templates>> {
  return (await engine()).runTemplate(options);
}
