import type { Report } from '../../../project/runs/report.js';
import {
  type Answer,
  answerCheck,
  answerDraw,
  answerReplay,
  answerSchedule,
  type Inputs,
} from '../core/operations.js';
import { answerPropose, type Proposed } from '../core/propose.js';
import type { LogOptions, ProposeOptions } from './options.js';
import { GraphReader } from './reader.js';

export { runActivate } from './activate.js';
export { runAdmit } from './admit.js';
export { runRecord } from './record.js';

function running<Fields, Options extends LogOptions = LogOptions>(
  answer: (inputs: Inputs, options: Options) => Answer<Fields>,
) {
  return async (options: Options): Promise<Report & Fields> => {
    const reader = new GraphReader(options);
    // The log is read first, so that it names no later version than the graph has.
    const log = await reader.log(options.events);
    const { written } = await reader.data(options.graph, 'graph');
    const { findings, fields } = answer({ graph: written, log }, options);
    return { ...reader.report(findings), ...fields };
  };
}

export const runPropose = running<Proposed, ProposeOptions>(answerPropose);
export const runCheck = running(answerCheck);
export const runSchedule = running(answerSchedule);
export const runReplay = running(answerReplay);
export const runDraw = running(answerDraw);
