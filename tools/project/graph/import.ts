import { type Imported, importBacklog } from '../../graph/import/import.js';
import { readBacklog } from '../../work/backlog/backlog.js';
import { Desk } from '../work/desk.js';
import type { Answer } from '../work/options.js';
import { readInputs } from '../work/questions.js';
import type { ImportOptions } from './options.js';

/** A graph that breaks a rule is still returned, since it is easier to mend than to write. */
export function runImport(options: ImportOptions): Promise<Answer<Imported>> {
  const desk = new Desk(options);
  return desk.run(async () => {
    const { inputs, caveats } = await readInputs(desk, options);
    const { findings, fields } = importBacklog(readBacklog(inputs));
    return { ...desk.report([...caveats, ...findings], { strict: options.strict }), ...fields };
  });
}
