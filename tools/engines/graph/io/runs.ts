import type { Report } from '../../../project/runs/report.js';
import {
  type Answer,
  answerCheck,
  answerDraw,
  answerReplay,
  answerSchedule,
  type Inputs,
} from '../core/operations.js';
import type { LogOptions } from './options.js';
import { GraphReader } from './reader.js';

export { runAdmit } from './admit.js';

function running<Fields>(answer: (inputs: Inputs) => Answer<Fields>) {
  return async (options: LogOptions): Promise<Report & Fields> => {
    const reader = new GraphReader(options);
    const { written } = await reader.data(options.graph, 'graph');
    const { findings, fields } = answer({ graph: written, log: await reader.log(options.events) });
    return { ...reader.report(findings), ...fields };
  };
}

export const runCheck = running(answerCheck);
export const runSchedule = running(answerSchedule);
export const runReplay = running(answerReplay);
export const runDraw = running(answerDraw);
